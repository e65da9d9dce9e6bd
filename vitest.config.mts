import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    env: { TZ: 'UTC' },
    globalSetup: 'test/support/real-server.ts',
    // Tests that share one real server take turns.
    fileParallelism: !process.env.NGKV_TEST_URL,
    maxWorkers: 3,
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
