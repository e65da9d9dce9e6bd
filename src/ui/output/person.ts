import type { Person } from '../../core/person';
import type { Output } from './output';
import { startProgress } from './progress';
import { renderAside } from './render';

/** The person who reads stderr, and who can answer if that and stdin are a terminal. */
export function personAt(output: Output): Person {
  return {
    get isInteractive() {
      return output.errorColumns !== undefined && Boolean(output.surroundings.stdin.isTTY);
    },
    async tell(parts, isEssential) {
      if (isEssential || !output.wantsJson) await renderAside(output, parts);
    },
    note: (sentence) => output.note(sentence),
    async confirm(question, byDefault) {
      const { confirm } = await import('../terminal/prompts');
      return confirm(output, output.secrets.mask(output.words(question)), byDefault);
    },
    startProgress: (label, total) => startProgress(output, label, total),
  };
}
