import { entryOf } from '../core/values/collections';
import { byText } from '../core/values/text';
import { denied, type Method, notFound, text } from './calls';
import type { Tokens } from './tokens';

/** Folders of public files, such as themes. ngkv only reads them. */
export class Buckets {
  private readonly files = new Map<string, Map<string, string>>();

  /** Creates the bucket if it is missing, and puts these files in it. */
  put(bucket: string, files: Record<string, string> = {}): void {
    const held = entryOf(this.files, bucket, () => new Map());
    for (const [path, content] of Object.entries(files)) held.set(path, content);
  }

  methods(tokens: Tokens): Record<string, Method> {
    return {
      'static-bucket_list': (params) => {
        tokens.assertSuper(params, 'list all static names');
        return [...this.files.keys()].sort(byText);
      },
      'static-bucket-file_read': (params) => {
        const [name, path] = [text(params, 'name'), text(params, 'path')];
        if (!tokens.caller(params).may('static_bucket_file', 'read', { static_bucket: name }))
          throw denied(
            `Permission denied for static-bucket-file '${name}', required permission: Read`,
          );
        if (!this.files.has(name)) throw notFound(`Static '${name}' not found`);
        const content = this.files.get(name)?.get(path);
        if (content === undefined) throw notFound(`File not found: ${path}`);
        return Buffer.from(content).toString('base64');
      },
    };
  }
}
