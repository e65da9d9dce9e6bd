import { invalidInput } from '../../core/errors';
import { inEnglish } from '../../core/language';
import { loadLayers, manifestOf } from '../../features/manifests/layers';
import { leaveOutBootstrapMark } from '../../features/manifests/left-out';
import { findings } from '../../features/manifests/validate';
import { scopeOf } from '../../plan/scope';
import type { Handler } from '../define';
import { msg } from './messages';
import type * as commands from './validate';

export const validate: Handler<typeof commands.validate> = async (session, input) => {
  const { surroundings, secrets } = session;
  const { file, overlay, encoding } = input;
  const everything = scopeOf({});
  const manifest = manifestOf(
    await loadLayers(file, overlay, { surroundings, encoding }),
    everything,
  );
  leaveOutBootstrapMark(manifest, everything);
  const { problems, notes } = findings(manifest, secrets);
  if (problems.length > 0) throw invalidInput(problems);
  const entries = [...manifest.namespaces.values()];
  const counts = {
    namespaces: entries.length,
    keys: entries.reduce((sum, { keys, deletes }) => sum + keys.size + deletes.size, 0),
  };
  return {
    json: (said = []) => ({ ...counts, notes: said.map(inEnglish) }),
    parts: () => [{ say: msg.valid(counts) }],
    notes,
  };
};
