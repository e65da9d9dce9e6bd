import { readFileSync, statSync, writeFileSync } from 'node:fs';

// V8 checks only its own version and the length of the source, and crashes on compiled code that
// is damaged, or that another build of Node.js made. So a cache holds the name of that build, the
// source, and the code twice. Comparing copies is quicker than loading a module for checksums.

let runtime: Buffer | undefined;

function nameOfRuntime(): Buffer {
  const { version, platform, arch, execPath } = process;
  runtime ??= Buffer.from(`${version} ${platform} ${arch} ${statSync(execPath).size}\n`);
  return runtime;
}

/** The source's length is there so that one which was cut short does not match. */
function headOf(source: Buffer): Buffer {
  return Buffer.concat([nameOfRuntime(), Buffer.from(`${source.length}\n`), source]);
}

/** The compiled code of the file at `path`, if there is any that can be trusted. */
export function readCache(path: string, source: Buffer): Buffer | undefined {
  try {
    const [cache, head] = [readFileSync(`${path}.cache`), headOf(source)];
    const middle = (head.length + cache.length) >> 1;
    const code = cache.subarray(middle);
    const isWhole = code.length > 0 && code.equals(cache.subarray(head.length, middle));
    return isWhole && head.equals(cache.subarray(0, head.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(path: string, code: Buffer): void {
  writeFileSync(`${path}.cache`, Buffer.concat([headOf(readFileSync(path)), code, code]));
}
