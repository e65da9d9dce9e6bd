// Code states what it has to say as a `Message`: a code and its facts. The renderer turns that into
// words on the way out, in the reader's language. Each feature keeps its English sentences in a
// `messages.ts`, and the Chinese ones in a `messages.zh.ts` beside it.

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Something to say, as plain data that survives JSON. */
export interface Message {
  /** The topic, a dot, and the name of the sentence. */
  code: string;
  facts?: Facts;
}

/** A message, or a string that reads the same in every language, such as a name or a value. */
export type Text = string | Message;

/** Turns text into words, in one language. */
export type Words = (text: Text) => string;

type Fact = Text | number | boolean | null | undefined | readonly Fact[];
type Facts = { readonly [name: string]: Fact };
type Sentence = string | ((facts: never) => string);
type Table = Readonly<Record<string, Sentence>>;

/** Where a sentence takes any string, it may be given a message, which reaches it as words. */
type Given<F> = string extends F
  ? F | Message
  : F extends readonly (infer Item)[]
    ? readonly Given<Item>[]
    : F;

declare const ENGLISH: unique symbol;

type Messages<T extends Table> = {
  readonly [Name in keyof T]: T[Name] extends (facts: infer F) => string
    ? (facts: { [Each in keyof F]: Given<F[Each]> }) => Message
    : Message;
} & { readonly [ENGLISH]?: T };

/** One topic's sentences in another language. */
export type Translation = readonly [topic: string, sentences: Table];

/** The English sentences of every topic whose code has been loaded. */
export const TOPICS = new Map<string, Table>();

/**
 * Defines a topic's messages by their English sentences. A string gives a ready message, and a
 * function gives one that makes a message from the same facts.
 */
export function messages<T extends Table>(topic: string, sentences: T): Messages<T> {
  if (TOPICS.has(topic)) throw new Error(`two files define the topic ${topic}`);
  TOPICS.set(topic, sentences);
  const made: Record<string, unknown> = {};
  for (const name in sentences) {
    const code = `${topic}.${name}`;
    made[name] =
      typeof sentences[name] === 'string' ? { code } : (facts: Facts) => ({ code, facts });
  }
  return made as Messages<T>;
}

type SentencesLike<T> = {
  [Name in keyof T]: T[Name] extends (facts: infer F) => string ? (facts: F) => string : string;
};

/** `translation<typeof msg>(topic, sentences)` needs every sentence of `msg`, with the same facts. */
export function translation<M extends { [ENGLISH]?: Table } = Messages<Record<string, string>>>(
  topic: string,
  sentences: SentencesLike<NonNullable<M[typeof ENGLISH]>>,
): Translation {
  return [topic, sentences as Table];
}

/**
 * Help stands in English inside each command's definition. That text is also its name in the topic
 * `help`, which the `help.zh.ts` files translate.
 */
export function helpText(text: Text): Message {
  return typeof text === 'string' ? { code: `help.${text}` } : text;
}

function isMessage(thing: unknown): thing is Message {
  return typeof thing === 'object' && thing !== null && 'code' in thing;
}

function wordsFrom(sentenceFor: (topic: string, name: string) => Sentence | undefined): Words {
  const resolve = (fact: Fact): unknown =>
    Array.isArray(fact) ? fact.map(resolve) : isMessage(fact) ? words(fact) : fact;

  function words(text: Text): string {
    if (typeof text === 'string') return text;
    const dot = text.code.indexOf('.');
    const name = text.code.slice(dot + 1);
    const sentence = sentenceFor(text.code.slice(0, dot), name) ?? name;
    if (typeof sentence === 'string') return sentence;
    const facts: Record<string, unknown> = {};
    for (const each in text.facts) facts[each] = resolve(text.facts[each]);
    return sentence(facts as never);
  }
  return words;
}

/** For JSON, rows in a pipe and written files, which are the same in every language. */
export const inEnglish: Words = wordsFrom((topic, name) => TOPICS.get(topic)?.[name]);

export function translatedBy(translations: readonly Translation[]): Words {
  const words = wordsFrom(
    (topic, name) =>
      translations.find(([each, sentences]) => each === topic && name in sentences)?.[1][name] ??
      TOPICS.get(topic)?.[name],
  );
  // Commands are strings, so what stands in for one that cannot be shown arrives in English.
  const noCommand = { code: 'values.noCommand' };
  const [english, translated] = [inEnglish(noCommand), words(noCommand)];
  return (text) => words(text).replaceAll(english, translated);
}

/** Each message once. */
export function uniqueMessages<T extends object | string>(all: Iterable<T>): T[] {
  return [...new Map([...all].map((each) => [JSON.stringify(each), each])).values()];
}
