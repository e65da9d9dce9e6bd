import { CATALOGUE, rulesIn } from '../../core/conventions/catalogue';
import {
  FRONTEND_PREFIX,
  GLOBAL,
  type NamespaceKind,
  TOKEN_KEY,
  UUID,
} from '../../core/conventions/namespaces';
import { inEnglish } from '../../core/language';
import type { Json, JsonObject } from '../../core/values/json';
import { MAIN_SECTIONS, MANIFEST_VERSION, OWN_SECTION } from './sections';

function namespaceSchema(kind: NamespaceKind): JsonObject {
  const refused = CATALOGUE.filter(({ homeOnly, homes }) => homeOnly && !homes.includes(kind)).map(
    ({ key }): [string, Json] => [key, false],
  );
  const known = rulesIn(kind).map(({ key, summary, type }): [string, Json] => [
    key,
    {
      description: type
        ? `${inEnglish(summary)}. Stored as ${inEnglish(type.rule)}.`
        : inEnglish(summary),
      ...type?.schema,
    },
  ]);
  return { type: ['object', 'null'], properties: Object.fromEntries([...known, ...refused]) };
}

/** The JSON Schema of a manifest, for editors. */
export function manifestSchema(): JsonObject {
  const namespaces = {
    description: 'Keys by namespace. Conventional keys are converted as arguments are.',
    type: ['object', 'null'],
    properties: { [GLOBAL]: namespaceSchema('server') },
    patternProperties: {
      [UUID.source]: namespaceSchema('agent'),
      [`^${FRONTEND_PREFIX}`]: namespaceSchema('frontend'),
      [TOKEN_KEY.source]: namespaceSchema('token'),
    },
    additionalProperties: namespaceSchema('other'),
  };
  const verbatim = {
    description: 'Keys by namespace, stored exactly as written.',
    type: ['object', 'null'],
    additionalProperties: { type: ['object', 'null'] },
  };
  const patterns = { type: ['array', 'string'], items: { type: 'string' } };
  const prune = {
    description: 'Keeps --prune to a part of the namespaces of this file: NS or NS/KEY.',
    type: 'object',
    properties: { only: patterns, exclude: patterns },
    additionalProperties: false,
  };
  const deleted_agents = {
    description: 'Agents that were deleted when this backup was made, for the sandbox.',
    type: 'array',
    items: { type: 'string', pattern: UUID.source },
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'ngkv manifest',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      version: { const: MANIFEST_VERSION },
      namespaces,
      verbatim,
      delete: {
        description:
          'Keys that must be absent, by namespace. YAML can also say `old_key: !delete`.',
        type: ['object', 'null'],
        additionalProperties: { type: 'array', items: { type: 'string', pattern: '^[^*]*$' } },
      },
      server: {
        description: 'The address of the only server that this file may be applied to.',
        type: 'string',
        minLength: 1,
        not: { pattern: UUID.source },
      },
      prune,
      deleted_agents,
    },
    patternProperties: { [OWN_SECTION.source]: { description: 'Ignored; a place for anchors.' } },
    required: ['version'],
    anyOf: MAIN_SECTIONS.map((section) => ({ required: [section] })),
    additionalProperties: false,
  };
}
