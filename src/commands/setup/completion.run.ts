import { completionScript } from '../../completion/scripts';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import type * as commands from './completion';

export const completion: Handler<typeof commands.completion> = async (_, { shell }) => {
  const script = completionScript(shell);
  return { json: () => ({ shell, script }), parts: () => [new Document(script)] };
};
