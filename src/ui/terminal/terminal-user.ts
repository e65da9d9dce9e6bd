import type { Person } from '../../core/person';
import type { Terminal } from './keyboard';

/** A person whose terminal can be handed to an editor, a form or a shell. */
export interface TerminalUser extends Person {
  readonly terminal: Terminal;
  /** Runs work that takes as long as a person likes. The write lock is given up meanwhile. */
  waitFor<T>(work: () => Promise<T>): Promise<T>;
  /** While the work runs, Ctrl-C calls `onInterrupt` instead of ending the program. */
  handlingInterrupts<T>(onInterrupt: () => void, work: () => Promise<T>): Promise<T>;
}
