// Lets `npm start` and `npm test` work on a fresh clone. Plain JavaScript, as nothing is installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm would link the global command to its temporary clone, delete the clone, and report success.
const {
  npm_config_global: isGlobal,
  npm_config_install_links: copies,
  _PACOTE_NO_PREPARE_: fromGit,
} = process.env;
if (fromGit && isGlobal === 'true' && copies !== 'true') {
  console.error('A global install from Git needs one more flag: npm install -g --install-links git+URL');
  process.exit(1);
}

if (!existsSync('node_modules/.package-lock.json')) {
  // A global install from Git passes its own settings on, and they would send this install elsewhere.
  const here = ['--global=false', '--location=project', '--install-links=false', '--prefix', process.cwd()];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', '--ignore-scripts', ...here], {
    stdio: 'inherit',
  });
}
