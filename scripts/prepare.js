// npm runs this after `npm ci`, before `npm pack`, and in its own clone when it installs from a git
// URL.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { devDependencies } = require('../package.json');

const root = join(__dirname, '..');

/**
 * Quietly runs npm on this folder, whatever the npm that called was asked to do: its settings are
 * inherited.
 */
function npm(command) {
  const here = '--prefix=. --global=false --location=project --dry-run=false';
  const { status, stdout, stderr, error } = spawnSync(`npm ${command} ${here}`, {
    cwd: root,
    shell: true,
  });
  if (status === 0) return;
  console.error(`npm ${command} failed.\n${error ?? `${stdout}${stderr}`}`);
  process.exit(status ?? 1);
}

// A global install, or one that omits development packages, leaves out all that the build needs.
if (!Object.keys(devDependencies).every((name) => existsSync(join(root, 'node_modules', name))))
  npm('ci --include=dev --include=optional --package-lock --ignore-scripts --no-audit --no-fund');
npm('run build');
