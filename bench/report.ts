import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, machine, release, totalmem, type } from 'node:os';
import { version } from '../package.json';
import { BUN_VERSION } from '../scripts/build/bun';

export function count(n: number): string {
  return n.toLocaleString('en-US');
}

export function duration(ms: number): string {
  return ms < 1000
    ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms`
    : `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
}

export function megabytes(bytes: number): string {
  return bytes ? `${Math.round(bytes / 1e6)} MB` : '-';
}

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** Prints Markdown blocks. */
export function print(...blocks: string[]): void {
  console.log(`${blocks.join('\n\n')}\n`);
}

export function setting(server: string): string {
  const curl = execFileSync('curl', ['--version'], { encoding: 'utf8' }).split(' ')[1];
  return table(
    ['Setting', 'Value'],
    [
      [
        'Hardware',
        `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`,
      ],
      [
        'System',
        `${type()} ${release()}, ${machine()}; load average ${loadavg()[0]?.toFixed(2)} at the start`,
      ],
      [
        'Versions',
        `ngkv ${version}, Bun ${BUN_VERSION}, Node.js ${process.versions.node}, curl ${curl}`,
      ],
      ['Server', server],
    ],
  );
}
