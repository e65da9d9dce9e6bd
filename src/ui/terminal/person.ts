import type { Screen } from './keyboard';

/** What an editor or a form needs in order to work with whoever runs ngkv. */
export interface Person {
  readonly screen: Screen;
  /** Whether there is a terminal to ask on. */
  readonly isInteractive: boolean;
  note(sentence: string): void;
  confirm(question: string, byDefault?: boolean): Promise<boolean>;
  /** Runs work that takes as long as a person likes. Other runs of ngkv need not wait meanwhile. */
  waitFor<T>(work: () => Promise<T>): Promise<T>;
  /** While the work runs, Ctrl-C calls `onInterrupt` instead of ending the program. */
  handlingInterrupts<T>(onInterrupt: () => void, work: () => Promise<T>): Promise<T>;
}
