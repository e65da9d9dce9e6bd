import { FIELD, FIELDS, type Field, switchFor } from '../../core/conventions/catalogue';
import { type Completion, command, type OptionSpec } from '../define';
import { AGENTS, EXPIRE_FORMAT, SELECTION_TO_CHANGE, TIME_ZONE, WRITE } from '../options';

const COMPLETIONS: Partial<Record<Field['type']['kind'], Completion>> = {
  region: 'region',
  list: 'tag',
};

function fieldOptions(rule: Field): (OptionSpec & { field: string })[] {
  const { key: field, flag, summary, type } = rule;
  if (type.kind !== 'flag') {
    return [
      {
        field,
        flags: `${field === FIELD.cycle.key ? '--cycle, ' : ''}--${flag} <${type.kind}>`,
        help: summary,
        isValue: true,
        complete: COMPLETIONS[type.kind],
      },
    ];
  }
  const on = { field, flags: switchFor(rule, true), help: summary };
  const off = { field, flags: switchFor(rule, false) };
  // An option that starts with `--no-` must come second, or its opposite would be the default.
  return rule === FIELD.noRenew
    ? [{ ...off, help: 'take back --no-renew' }, on]
    : [on, { ...off, help: `not ${flag}` }];
}

export const FIELD_OPTIONS = FIELDS.flatMap(fieldOptions);
/** The options that adjust what the fields' own options set. */
export const VALUE_OPTIONS = [
  {
    flags: '--add-tag <tag>',
    help: 'add a tag, and keep the others',
    repeats: true,
    complete: 'tag',
  },
  { flags: '--remove-tag <tag>', help: 'remove a tag', repeats: true, complete: 'tag' },
  EXPIRE_FORMAT,
  TIME_ZONE,
] as const;

export const set = command({
  name: 'set',
  summary: 'Set fields of the selected agents',
  arguments: [AGENTS],
  options: [
    ...FIELD_OPTIONS,
    ...VALUE_OPTIONS,
    { flags: '--name-from-host', help: 'name each agent after its host', conflicts: ['name'] },
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  insteadOf: { '--note': '--remark', '--notes': '--remark', '--tag': '--add-tag' },
  examples: [
    'ngkv agent set oslo-1 --price 5.49 --expires 2030-03-15',
    "ngkv agent set tokyo-1 --price '$69/yr' --expires +1y --provider Vultr",
    'ngkv agent set oslo-1 --no-renew',
    'ngkv agent set --where region=JP --add-tag asia --yes',
    'ngkv agent set --missing name --name-from-host --yes',
  ],
}).runs(async () => (await import('./set.run')).set);

export const unset = command({
  name: 'unset',
  summary: 'Delete fields of the selected agents',
  arguments: [AGENTS],
  options: [
    {
      flags: '--field <field...>',
      help: 'fields, or other metadata_* and private_* keys',
      complete: 'field',
    },
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  examples: ['ngkv agent unset oslo-1 --field latitude longitude'],
}).runs(async () => (await import('./set.run')).unset);
