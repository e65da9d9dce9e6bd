import { iso31661 } from 'iso-3166/1.js';
import type { ArgumentSpec, Completion, OptionSpec } from '../../commands/define';
import { longFlag } from '../../commands/tree';
import { FIELD, FIELDS, rulesIn } from '../../core/conventions/catalogue';
import { kindOf, type NamespaceKind } from '../../core/conventions/namespaces';
import { helpText } from '../../core/language';
import { languageOf } from '../../state/local/language';
import { msg } from '../messages';
import { type Answer, asOffers, FILES, type Offer, type Question } from './model';
import { isVariadic, readOption } from './position';

function words(offers: Offer[]): Answer {
  return { kind: 'words', offers };
}

/** Completes what follows the `head` of a word. */
async function after(
  head: string,
  question: Question,
  ask: (rest: Question) => Promise<Answer>,
): Promise<Answer> {
  const { kind, offers } = await ask({ ...question, typed: question.typed.slice(head.length) });
  return { kind, offers: offers.map((offer) => ({ ...offer, value: head + offer.value })) };
}

/** Offers from the server; none if it fails or is slow. Only this loads the client. */
async function live(
  { session }: Question,
  ask: (server: typeof import('./live')) => Promise<Offer[]>,
): Promise<Offer[]> {
  const { inTime } = await import('./deadline');
  return (await inTime(session.surroundings, import('./live').then(ask))) ?? [];
}

function regionOffers({ typed, session, showsNotes }: Question): Offer[] {
  // In English, the standard's own names: the everyday ones take as long to load as all the rest of
  // a completion.
  const language = languageOf(session.surroundings);
  const names =
    showsNotes && language !== 'en'
      ? new Intl.DisplayNames(language, { type: 'region' })
      : undefined;
  const offers = iso31661.map(({ alpha2, name }) => ({
    value: alpha2,
    note: names?.of(alpha2) ?? name,
  }));
  // Either case is accepted, and shells only add to what was typed.
  return /^[a-z]/.test(typed)
    ? offers.map((offer) => ({ ...offer, value: offer.value.toLowerCase() }))
    : offers;
}

function conventionalKeys(
  kinds: readonly NamespaceKind[] = ['agent', 'server', 'frontend'],
): Offer[] {
  const rules = kinds.flatMap((kind) => rulesIn(kind)).filter(({ type }) => type);
  return rules.map(({ key, summary }) => ({ value: key, note: summary }));
}

function storedKeys(question: Question, namespace: string): Promise<Offer[]> {
  return live(question, async ({ keys, namespaceMeant }) =>
    keys(question, await namespaceMeant(question, namespace)),
  );
}

async function keyOffers(question: Question): Promise<Offer[]> {
  const [namespace] = question.operands;
  if (!namespace) return [];
  const creates = ['set', 'edit'].includes(question.command.name);
  const kind = namespace.startsWith('@') ? 'agent' : kindOf(namespace);
  return [...conventionalKeys(creates ? [kind] : []), ...(await storedKeys(question, namespace))];
}

async function columnOffers(): Promise<Offer[]> {
  const { COLUMNS } = await import('../../features/fleet/columns');
  return COLUMNS.map(({ name, summary }) => ({ value: name, note: summary }));
}

async function filterValues(name: string, question: Question): Promise<Answer> {
  const column = (await import('../../features/fleet/columns')).findColumn(name);
  const known = column?.type?.kind === 'flag' ? ['true', 'false'] : column?.choices;
  return words(
    known
      ? asOffers(known)
      : await live(question, ({ fieldValues }) => fieldValues(question, name)),
  );
}

/** `NS`, or after the slash one of its keys. */
async function patternAnswer(question: Question): Promise<Answer> {
  const [head, namespace] = /^([^/]+)\//.exec(question.typed) ?? [];
  if (!head || !namespace) return answerFrom('namespace', question);
  return after(head, question, async (rest) =>
    words(await (namespace.includes('*') ? conventionalKeys() : storedKeys(rest, namespace))),
  );
}

async function filterAnswer(question: Question): Promise<Answer> {
  // Of several values with commas between them, the last is completed.
  const [head, name] = /^([^=]*?)!?=(?:.*,)?/.exec(question.typed) ?? [];
  if (head && name) return after(head, question, (rest) => filterValues(name, rest));
  const offers = (await columnOffers()).map(({ value, note }) =>
    value === FIELD.tags.name
      ? { value: 'tag=', note: msg.oneOfItsTags }
      : { value: `${value}=`, note },
  );
  return { kind: 'stems', offers };
}

async function answerFrom(source: Completion, question: Question): Promise<Answer> {
  if (typeof source !== 'string') return words(asOffers(source));
  switch (source) {
    case 'file':
      return FILES;
    case 'region':
      return words(regionOffers(question));
    case 'context':
      return words((await import('./saved')).contexts(question.session.surroundings));
    case 'history':
      return words(
        (await import('./saved')).recentEntries(question.session.surroundings, question.typed),
      );
    case 'filter':
      return filterAnswer(question);
    case 'key':
      return words(await keyOffers(question));
    case 'field':
      return words(FIELDS.map(({ name, summary }) => ({ value: name, note: summary })));
    case 'column':
      return words(await columnOffers());
    case 'pattern':
      return patternAnswer(question);
    case 'namespace':
      return words(await live(question, ({ namespaces }) => namespaces(question)));
    case 'agent':
      return words(await live(question, ({ agents }) => agents(question)));
    case 'tag':
      return words(
        await live(question, ({ fieldValues }) => fieldValues(question, FIELD.tags.name)),
      );
  }
}

function valueFor(input: OptionSpec | ArgumentSpec, question: Question): Promise<Answer> {
  const isList = 'flags' in input && /<(list|a,b)>/.test(input.flags);
  const head = isList ? question.typed.slice(0, question.typed.lastIndexOf(',') + 1) : '';
  return after(head, question, (rest) => answerFrom(input.choices ?? input.complete ?? [], rest));
}

/** All that may stand where the cursor is, whether or not it starts with what was typed. */
export async function answer(question: Question): Promise<Answer> {
  const { command, options, operands, given, pending, typed } = question;
  if (question.takesOption && typed.startsWith('-')) {
    const { option, value } = readOption(typed, options);
    if (option && value !== undefined)
      return after(`${longFlag(option)}=`, question, (rest) => valueFor(option, rest));
    const open = options.filter(
      (each) => each.repeats || isVariadic(each) || !given.has(longFlag(each)),
    );
    return words(open.map((each) => ({ value: longFlag(each), note: helpText(each.help) })));
  }
  if (pending) return valueFor(pending, question);
  if (command.commands && operands.length === 0)
    return words(
      command.commands.map(({ name, summary }) => ({ value: name, note: helpText(summary) })),
    );
  const argument = command.arguments?.find((each, i) => i === operands.length || isVariadic(each));
  return argument ? valueFor(argument, question) : words([]);
}
