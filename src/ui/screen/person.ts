import type { Message } from '../../core/language';
import type { Person } from '../../core/person';
import type { Part } from '../../core/view';
import { renderAside } from '../output/render';
import { ask } from './dialogs';
import { msg } from './messages';
import type { FleetScreen } from './screen';
import { painted } from './text';
import type { Transcript } from './transcript';

/** The person at the screen, for the length of one command. What it says is shown with its question. */
export class ScreenPerson implements Person {
  readonly isInteractive = true;
  /** The last question was answered with yes, so a write may be under way. */
  hasAgreed = false;
  private notes: Message[] = [];

  constructor(
    private readonly screen: FleetScreen,
    private readonly transcript: Transcript,
    private readonly title: Message,
  ) {}

  async tell(parts: Part[]): Promise<void> {
    await renderAside(this.transcript, parts);
    const [only] = parts;
    // A sentence on its own says what the command is waiting for.
    if (parts.length === 1 && only && 'say' in only) this.wait(only.say);
  }

  note(sentence: Message): void {
    this.notes.push(sentence);
  }

  /** What has been told and noted since this was last asked. */
  take(): { lines: string[]; notes: string[] } {
    const lines = this.transcript.take();
    for (const note of this.notes.splice(0)) this.transcript.note(note);
    return { lines, notes: this.transcript.take() };
  }

  async confirm(question: Message): Promise<boolean> {
    this.hasAgreed = await ask(this.screen, question, { title: this.title, ...this.take() });
    if (this.hasAgreed) this.wait(msg.saving);
    return this.hasAgreed;
  }

  wait(text: Message): void {
    const status = painted({ text, colour: 'dim' }, this.screen.style);
    this.screen.show({ status, keys: [['Ctrl-C', msg.quit]] });
  }
}
