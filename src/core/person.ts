import type { Message } from './language';
import type { Part } from './view';

export interface Progress {
  advance(by: number): void;
  finish(): void;
}

/** Whoever a command reports to and asks: someone at a terminal or a screen, or a job's log. */
export interface Person {
  /** Whether anyone is there to answer a question. */
  readonly isInteractive: boolean;
  /** Shows sentences or a plan. `--json` leaves them out, unless they are essential. */
  tell(parts: Part[], isEssential?: boolean): Promise<void>;
  note(sentence: Message): void;
  confirm(question: Message, byDefault?: boolean): Promise<boolean>;
  startProgress?(label: Message, total?: number): Progress;
}
