import { DAY, OSLO, sandboxTest } from '../support';
import { inTerminal } from '../support/terminal';

sandboxTest('a name with a space at its end is shown in quotes', async ({ ngkv, server }) => {
  await server.seed({
    'app ': { 'key ': 1 },
    [OSLO]: { metadata_name: 'oslo ', metadata_price: -1, database_limit_task: DAY },
  });
  const cases = [
    [['ns', 'list'], /"oslo ".*"app "/s],
    [['key', 'find', 'key'], /"app " +"key "/],
    [['key', 'get', 'app ', 'absent'], /in "app "\./],
    [['key', 'del', 'app ', 'absent'], /in "app "\./],
    [['key', 'move', 'app ', 'key ', OSLO, '--dry-run'], /"oslo ".*"key ".*"app "/s],
    [['limits', 'get', '--agent', OSLO], /"oslo "/],
    [['agent', 'cost'], /"oslo "/],
    [['agent', 'get', 'oslo'], /mean "oslo "/],
    [['doctor'], /"oslo "\/metadata_price/],
  ];
  for (const [words, shown] of cases) await inTerminal(ngkv, words).sees(shown);
});
