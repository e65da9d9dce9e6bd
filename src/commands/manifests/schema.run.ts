import { CATALOGUE, rulesIn } from '../../conventions/catalogue';
import {
  FRONTEND_PREFIX,
  GLOBAL,
  type NamespaceKind,
  TOKEN_KEY,
  UUID,
} from '../../conventions/namespaces';
import { MANIFEST_VERSION, OWN_SECTION } from '../../manifests/manifest';
import type { Json, JsonObject } from '../../values/json';
import type { Handler } from '../define';
import type * as commands from './schema';

function namespaceSchema(kind: NamespaceKind): JsonObject {
  const refused = CATALOGUE.filter(({ homeOnly, homes }) => homeOnly && !homes.includes(kind)).map(
    ({ key }): [string, Json] => [key, false],
  );
  const known = rulesIn(kind).map(({ key, summary, type }): [string, Json] => [
    key,
    { description: type ? `${summary}. Stored as ${type.rule}.` : summary, ...type?.schema },
  ]);
  return { type: ['object', 'null'], properties: Object.fromEntries([...known, ...refused]) };
}

export const schema: Handler<typeof commands.schema> = async () => {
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
  const manifest = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'ngkv manifest',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      version: { const: MANIFEST_VERSION },
      namespaces,
      verbatim,
    },
    patternProperties: { [OWN_SECTION.source]: { description: 'Ignored; a place for anchors.' } },
    required: ['version'],
    anyOf: [{ required: ['namespaces'] }, { required: ['verbatim'] }],
    additionalProperties: false,
  };
  return { json: () => manifest, parts: () => [{ json: manifest, indent: 2 }] };
};
