import { messages } from '../../core/language';
import { plural, someOf } from '../../core/values/text';

/** What the commands that show and set agents' fields say. */
export const msg = messages('agent-fields', {
  noMatch: 'No agent matches.',
  noAgents: 'There are no agents. To add one: ngkv agent add NAME',
  partlyRead: ({ count }: { count: number }) =>
    `This token may not read all the metadata of ${plural(count, 'agent')}.`,
  deniedMetadata: ({ uuid }: { uuid: string }) =>
    `This token may not read the metadata of ${uuid}.`,
  nothingToSet: 'There is nothing to set.',
  giveField: 'Give a field, such as --name or --region. See: ngkv agent set --help',
  nothingToUnset: 'There is nothing to unset.',
  nameFields: 'Name fields with --field, such as --field price.',
  nothingToCopy: ({ uuid }: { uuid: string }) => `${uuid} has no metadata or limits to copy.`,
  sameName: ({ uuid }: { uuid: string }) =>
    `Both agents have the same name until ${uuid} is deleted or renamed.`,
  giveOnePlace: 'Give one place: --before OTHER, --after OTHER, --first or --last.',
  orderChanged: 'Someone else changed the order of the agents meanwhile; nothing was written.',
  alreadyThere: 'The agent is already in that place.',
  noTags: 'There are no tags to list.',
  locationAlready: ({ state }: { state: 'on' | 'off' }) => `Auto-location is ${state} already.`,
  wasDeleted: ({ uuids }: { uuids: string[] }) =>
    `That agent has been deleted, so name it by its UUID: ${uuids.join(', ')}`,
  formerName: ({ names }: { names: string[] }) => `That is a former name of ${someOf(names)}.`,
});
