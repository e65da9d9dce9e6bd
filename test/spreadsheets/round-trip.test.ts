import fc from 'fast-check';
import Papa from 'papaparse';
import { FIELDS } from '../../src/core/conventions/catalogue';
import { keyName, value } from '../manifests/arbitrary';
import { expect, test, uuidNumber } from '../support';

const fleet = fc.array(keyName, { minLength: 8, maxLength: 8 }).chain((names) => {
  const thirdParty = [...names, '', 'Name', 'tag', 'a\r\nb', 'x '].map(
    (name) => `metadata_${name}`,
  );
  const keys = [...FIELDS.map(({ key }) => key), ...thirdParty, 'private_x'];
  const agent = fc.record(Object.fromEntries(keys.map((key) => [key, value])), {
    requiredKeys: [],
  });
  return fc.array(agent, { minLength: 40, maxLength: 40 });
});

test('an export holds no formula, and comes back with no change planned', async ({
  server,
  ngkv,
}) => {
  const comesBack = async (agents) => {
    await server.wipe();
    await server.seed(Object.fromEntries(agents.map((values, i) => [uuidNumber(i), values])));
    const { stdout } = await ngkv('agent export --secrets');
    const { data } = Papa.parse(stdout, { delimiter: ',', newline: '\r\n', skipEmptyLines: true });
    expect(data).toHaveLength(agents.length + 1);
    expect(data.flat().filter((cell) => /^(\s*[=+@-]|[\t\r])/.test(cell) && !Number(cell))).toEqual(
      [],
    );
    // From the second run on, these replace exports of another fleet, and must not ask.
    for (const file of ['fleet.xlsx', 'fleet.csv']) {
      const run = await ngkv(`agent export --secrets -o ${file}`);
      expect(run.stderr).not.toContain('confirmation');
    }
    for (const file of ['-', 'fleet.xlsx']) {
      const run = await ngkv(`agent import ${file} --overwrite --dry-run --json`, {
        stdin: stdout,
      });
      expect(run).toMatchObject({ code: 0, stderr: '' });
      expect(run.json.changes).toEqual([]);
    }
  };
  await fc.assert(fc.asyncProperty(fleet, comesBack), {
    seed: 20270102,
    numRuns: 3,
    endOnFailure: true,
  });
});
