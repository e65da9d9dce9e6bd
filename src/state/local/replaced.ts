import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from './files';
import { folderFor } from './paths';

// A file that was typed or edited by hand can look just like an export. Only a hash of what was
// written there tells them apart.

type Content = string | Uint8Array;

function hashOf(content: Content, selection = ''): string {
  return createHash('sha256').update(selection).update(content).digest('hex');
}

/** The copies of what exports have replaced in one file. */
export class ReplacedFile {
  constructor(
    private readonly surroundings: Surroundings,
    private readonly file: string,
    /** What this export selects. A file that another selection wrote counts as edited. */
    private readonly selection: string,
  ) {}

  private pathOf(name: string): string {
    const folder = join(folderFor(this.surroundings, 'state'), 'exports');
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    return join(folder, name);
  }

  private get stamp(): string {
    return this.pathOf(`${hashOf(resolve(this.file)).slice(0, 16)}.sha256`);
  }

  /** Copies the file, and returns the path of the copy. */
  keep(old = readFileSync(this.file)): string {
    const copy = this.pathOf(`${hashOf(old).slice(0, 8)}-${basename(this.file)}`);
    replaceFile(copy, old, OWNER_ONLY);
    return copy;
  }

  /** Copies the file, unless it is the last export there or the next. */
  keepIfEdited(next: Content): string | undefined {
    const old = readFileSync(this.file);
    const hash = hashOf(old, this.selection);
    if (hash === hashOf(next, this.selection)) return undefined;
    const { stamp } = this;
    return existsSync(stamp) && readFileSync(stamp, 'utf8') === hash ? undefined : this.keep(old);
  }

  remember(content: Content): void {
    try {
      replaceFile(this.stamp, hashOf(content, this.selection), OWNER_ONLY);
    } catch {
      // The next export will then take this one for an edited file, and keep a copy of it.
    }
  }
}
