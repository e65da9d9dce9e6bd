import { Document } from '../../core/view';
import type { Handler } from '../define';
import type * as commands from './completion';
import { completionScript } from './completion-scripts';

export const completion: Handler<typeof commands.completion> = async (_, { shell }) => {
  const script = completionScript(shell);
  return { json: () => ({ shell, script }), parts: () => [new Document(script)] };
};
