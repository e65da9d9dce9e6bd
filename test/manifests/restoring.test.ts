import { expect, OSLO, test } from '../support';
import { manifest } from './support';

test.for(['2030-01-01', Date.UTC(2030, 0, 1)])(
  'apply asks before it undoes the renewal of %s',
  async (date, { server, ngkv }) => {
    const bill = { metadata_name: 'oslo', metadata_price_cycle: 30, metadata_expire_time: date };
    await server.seed({ [OSLO]: bill });
    await ngkv('export -o old.yaml');
    expect((await ngkv('agent renew oslo')).code).toBe(0);
    await ngkv('export -o new.yaml');
    const renewed = await server.dump();
    expect(await ngkv('apply old.yaml')).toMatchObject({
      code: 6,
      stderr: expect.stringContaining('moves the expiry date of oslo back'),
    });
    expect(await server.dump()).toEqual(renewed);
    expect((await ngkv('apply old.yaml --yes')).code).toBe(0);
    expect((await server.dump())[OSLO]).toMatchObject(bill);
    expect((await ngkv('apply new.yaml')).code).toBe(0);
  },
);

test.for(['', ' --only global', ' --prune --no-validate --yes'])(
  "apply%s leaves out Bootstrap's mark",
  async (flags, { server, ngkv }) => {
    ngkv.file('m', manifest('global: {inited: true, a: 1}'));
    expect(await ngkv(`apply m${flags}`)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Left out global/inited'),
    });
    expect(await server.dump()).toEqual({ global: { a: 1 } });
    expect((await ngkv('diff m')).code).toBe(0);

    await ngkv('apply m --only global/inited');
    await ngkv(`apply m${flags}`);
    expect(await server.dump()).toEqual({ global: { a: 1, inited: true } });
  },
);
