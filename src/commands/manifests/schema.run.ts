import { manifestSchema } from '../../features/manifests/schema';
import type { Handler } from '../define';
import type * as commands from './schema';

export const schema: Handler<typeof commands.schema> = async () => {
  const json = manifestSchema();
  return { json: () => json, parts: () => [{ json, indent: 2 }] };
};
