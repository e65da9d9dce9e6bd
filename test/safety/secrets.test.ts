import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { processSurroundings } from '../../src/core/surroundings';
import { entries } from '../../src/state/history/entries';
import { HistoryFolder } from '../../src/state/history/folder';
import { everythingOnDisk } from '../history/disk';
import { expect, kvLimit, OSLO, SOME_TOKEN, test } from '../support';

const SECRET = {
  nested: { db: [{ password: 'hunter2' }] },
  as_text: '{"apiKey": "hunter2"}',
  private_key: 'hunter2',
  AWS_SECRET_ACCESS_KEY: 'hunter2',
  dsn: 'postgres://user:hunter2@host/db',
  pem: '-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n-----END OPENSSH PRIVATE KEY-----',
  slack_webhook: 'https://hooks.example/hunter2',
  bot: { webhook_url: 'https://hooks.example/hunter2', tokens: ['hunter2'] },
  pin: { password: 48151623 },
  base64: 'postgres://user:hunter2/x+y@db/app',
  smtp: 'smtp://me@corp.com:hunter2@mail/db',
  query: 'postgres://h/db?user=a&password=hunter2',
  hash: 'pg://u:123#hunter2@h',
  upper: 'smtp://USER:hunter2@h',
  dbPass: 'hunter2',
  notify: 'https://push.example/send?to=1&token=hunter2hunter2',
  wecom: 'https://bot.example/send?key=hunter2-0000-4000-8000',
  chinese_user: 'mysql://用户:hunter2@db',
  domain: 'http://DOMAIN\\me:hunter2@proxy:8080',
  zone: 'socks5://user-zone=us:hunter2@h:1',
  digits: 'pg://u:12;hunter2@h',
  libpq: 'host=db user=u password=hunter2',
  SECRET_KEY_BASE: 'hunter2',
  token2: 'hunter2',
  dotenv: 'PORT=1\nDB_PASSWORD=hunter2\n',
  telegram: `https://api.telegram.org/bot123456789:AAhunter2${'x'.repeat(26)}/sendMessage`,
  deep_text: '{"api_keys":["hunter2"]}',
  headers: [{ name: 'Authorization', value: 'Bearer hunter2' }],
  curl: 'curl -H "Authorization: Bearer hunter2" https://a.io',
  basic: 'Accept: */*\nauthorization: Basic hunter2==',
  keyed_curl: 'curl -H "X-Api-Key: hunter2" https://a.io',
  keyed_letters: 'X-Auth-Token: qWhunterXbnRtLkzPvmDsGa',
  fetch: "<script>fetch('/a', {headers: {'Authorization': 'Bearer hunter2'}})</script>",
  yaml: 'db:\n  user: me\n  password: hunter2\n  port: 1',
  phrase: 'Password: my hunter2 phrase\r\nHost: a',
  remark: 'user root, password:hunter2',
  remark_zh: '面板密码：hunter2\n到期续费',
  slack: 'https://hooks.slack.com/services/T000/B000/hunter2',
  discord: { to: ['https://discord.com/api/webhooks/1234/hunter2'] },
  feishu: '告警 https://open.feishu.cn/open-apis/bot/v2/hook/hunter2-0000',
  dingtalk: 'Post to https://oapi.dingtalk.com/robot/send?access_token=hunter2 daily',
  wecom_in_text: 'Post to https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=hunter2-00 daily',
};
const PLAIN = {
  form: '<form>\nPassword: <input type="password" name="password">\n密码：必填\n</form>',
  login_code: 'post({\n  password: field.value,\n  old_password: read("p")\n})',
  login_style: '.password:focus {\n}\n#password:hover{\n}',
  template: 'require_password: true\npassword: $' + '{DB}\npassword:\nuser: me',
  prose: 'If you forget your password: ask the operator.',
  keyed_code: "h = {'X-Api-Key': settings.apiKey} // X-Auth-Token: YOUR_TOKEN_HERE",
  header_code: "h = {Authorization: 'Bearer ' + t} // Authorization: Bearer <token>",
  chat_links: 'https://discord.com/invite/abcdefgh https://api.slack.com/messaging/webhooks',
  css: 'a{background:url(https://cdn.io);color:red}@media print{a{color:#000}}',
  chinese: 'https://a.com，邮箱:me@x.com',
  links: '[a](https://a.com)[b](mailto:me@x.com) https://example.com:8443,ops@example.com',
  six: 'http://[::1]:8080?x=a@b',
  'notificationstate:d41d8cd98f00b204e9800998ecf8427e': 1,
  require_password: true,
  max_token: 500,
  beacon: '<script src="https://a.io/b.js?token=0123456789"></script>',
  sorted: 'https://a.io/list?key=name',
  script: 'var p=1;password=document.title;if(a&&password==="")fetch(`/a?access_token=$' + '{t}`)',
  vite: 'http://localhost:$' + '{PORT}/@vite/client',
  flags: 'REQUIRE_PASSWORD=false\n',
  image: 'docker://node:20@sha256:ab12',
  ports: "fetch('https://a.io:8443','a@b.c') https://a.io:8443#/u/@me",
  proxy_pass: 'http://127.0.0.1:80',
  score: { pass: 12 },
  policy: { require_password: true, password: '', max_tokens: 5 },
  url: 'https://host:8080/a?mail=b@c',
  login: 'ssh://git@host/repo',
  bypass: 'on',
};

test('secrets are known at any depth, and nothing else is taken for one', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { ...SECRET, ...PLAIN } });
  expect((await ngkv('export --json')).json.namespaces.app).toEqual(PLAIN);
  for (const command of [
    'key list app --values',
    'ns delete app --dry-run --json',
    'key del app dsn nested --dry-run',
  ]) {
    const { code, stdout, stderr } = await ngkv(command);
    expect([code, /hunter2/.test(stdout + stderr)], command).toEqual([0, false]);
  }
  await ngkv('apply - --prune --yes', { stdin: '{version: 1, namespaces: {app: {}}}' });
  expect((await server.dump()).app).toEqual(SECRET);
});

test.for([
  ['metadata_api_key', 'x'],
  ['metadata_panel', '{"password":"hunter2"}'],
  ['metadata_name', 'https://root:hunter2@panel'],
])('a secret under %s is refused', async ([key, value], { ngkv, server }) => {
  await server.seed({ [OSLO]: {} });
  const { code, stderr } = await ngkv(['key', 'set', OSLO, key, value]);
  expect([code, await server.dump()]).toEqual([2, { [OSLO]: {} }]);
  expect(stderr).toMatch(/anyone can read/);
  expect(stderr).not.toContain('hunter2');
});

test('a token is never made a name, and is masked where it is one', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  for (const command of [
    `ns create ${server.token}`,
    `key set app ${SOME_TOKEN} 1`,
    `key set ${SOME_TOKEN} k 1 --create-ns`,
  ]) {
    expect((await ngkv(command)).code, command).toBe(2);
  }
  await server.seed({ [SOME_TOKEN]: { k: 1 }, app: { [SOME_TOKEN]: 1 } });
  const shown = [];
  for (const command of [
    'ns list',
    'ns list --json',
    'export',
    'key list app --values',
    'key list app --values --json',
    `ns delete ${SOME_TOKEN} -y`,
    'history --json',
  ]) {
    shown.push(await ngkv(command));
  }
  shown.push(await ngkv(`history ${shown.at(-1).json[0].id}`));
  expect(shown.map(({ code }) => code)).toEqual(shown.map(() => 0));
  expect(shown.map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain(
    SOME_TOKEN.split(':')[1],
  );
});

test.for(['hunter2', '739184625031', '739184'])(
  'the password %s reaches neither a plan nor the history',
  async (password, { ngkv, server }) => {
    await server.seed({ app: {} });
    const username = `user-${Math.random()}`;
    await server.tokenWith([kvLimit('app', { read: '*' }, { write: '*' }, { delete: '*' })], {
      username,
      password,
    });
    const env = { NODEGET_TOKEN: `${username}|${password}` };
    const runs = [];
    for (const command of [
      `key set app a ${password}`,
      `key set app a pw=${password};`,
      'undo --yes',
      'history',
    ]) {
      runs.push(await ngkv(command, { env }));
    }
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(
      runs.map(({ stdout, stderr }) => stdout + stderr).join() + everythingOnDisk(ngkv),
    ).not.toContain(password);
    expect((await server.dump()).app.a).toBe(/\D/.test(password) ? password : Number(password));
  },
);

test('a login that is given as the token file is not echoed', async ({ ngkv }) => {
  const { code, stderr } = await ngkv('status --token-file user|hunter2');
  expect([code, stderr.includes('hunter2')]).toEqual([2, false]);
});

test('tokens are never saved under the working folder', async ({ ngkv }) => {
  const work = join(ngkv.home, 'work');
  ngkv.file('work/.keep', '');
  const add = (env) =>
    ngkv('context add a --url http://127.0.0.1:1', { cwd: work, stdin: SOME_TOKEN, env });
  expect((await add({ XDG_CONFIG_HOME: undefined, HOME: '' })).code).toBe(2);
  expect((await add({ XDG_CONFIG_HOME: 'relative' })).code).toBe(0);
  expect(readdirSync(work)).toEqual(['.keep']);
  expect(existsSync(join(ngkv.home, '.config/ngkv/settings.json'))).toBe(true);
});

test("on macOS, 0.1.0's history moves out of the logs, whole", ({ ngkv }) => {
  const former = join(ngkv.home, 'Library/Logs/ngkv/history');
  const samples = join(__dirname, '../fixtures/v1/history');
  cpSync(samples, former, { recursive: true });
  const surroundings = Object.assign(Object.create(processSurroundings()), {
    platform: 'darwin',
    env: { HOME: ngkv.home },
    now: () => 1798877871000,
  });
  expect([...entries({ surroundings, note: expect.fail })]).toHaveLength(5);
  const { path } = new HistoryFolder(surroundings);
  expect(path).toBe(join(ngkv.home, 'Library/Application Support/ngkv/history'));
  expect(readdirSync(path)).toEqual(expect.arrayContaining(readdirSync(samples)));
  expect(existsSync(former)).toBe(false);
});

test('lists and costs in JSON mask the private keys that were not asked for', async ({
  ngkv,
  server,
}) => {
  const notes = { private_remark: 'pw hunter2', private_login: 'hunter2' };
  await server.seed({
    [OSLO]: { metadata_price: 5, metadata_expire_time: '2090-01-01', ...notes },
  });
  for (const command of ['agent list --json', 'agent cost --json']) {
    const { stdout } = await ngkv(command);
    expect([stdout.includes(OSLO), stdout.includes('hunter2')], command).toEqual([true, false]);
  }
  expect((await ngkv('agent list --json --columns remark')).json).toEqual([
    { remark: 'pw hunter2' },
  ]);
  expect((await ngkv(`agent get ${OSLO} --json`)).json).toMatchObject({ private_login: 'hunter2' });
});
