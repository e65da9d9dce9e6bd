// The type of a handler's input, read off the text of its definition.

type Camel<Name extends string> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<Camel<Rest>>}`
  : Name;

type LongName<Flags> = Flags extends `${string}--${infer Rest}`
  ? Rest extends `${infer Name} ${string}`
    ? Name
    : Rest
  : never;

type OptionName<Flags> =
  LongName<Flags> extends `no-${infer Name}` ? Camel<Name> : Camel<LongName<Flags>>;

type OneValue<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { parse(text: string, flag: string): infer Parsed }
    ? Parsed
    : string;

type OptionValue<Spec> = Spec extends { repeats: true } | { flags: `${string}...>` }
  ? OneValue<Spec>[]
  : Spec extends { flags: `${string}>` }
    ? OneValue<Spec>
    : boolean;

type Options<Spec> = {
  [Each in Spec as Each extends { flags: infer Flags }
    ? OptionName<Flags>
    : never]?: OptionValue<Each>;
};

type Fields<Spec> = [Extract<Spec, { field: string }>] extends [never]
  ? unknown
  : { fields: ReadonlyMap<string, string> };

type Arguments<Spec> = {
  [Each in Spec as Each extends { usage: `<${infer Name}...>` | `[${infer Name}...]` }
    ? Camel<Name>
    : never]: string[];
} & {
  [Each in Spec as Each extends { usage: `${string}...>` }
    ? never
    : Each extends { usage: `<${infer Name}>` }
      ? Camel<Name>
      : never]: OneValue<Each>;
} & {
  [Each in Spec as Each extends { usage: `${string}...]` }
    ? never
    : Each extends { usage: `[${infer Name}]` }
      ? Camel<Name>
      : never]?: OneValue<Each>;
};

type ItemOf<Definition, Member extends string> =
  Definition extends Record<Member, readonly (infer Item)[]> ? Item : never;

export type InputOf<Definition> = Arguments<ItemOf<Definition, 'arguments'>> &
  Options<ItemOf<Definition, 'options'>> &
  Fields<ItemOf<Definition, 'options'>>;
