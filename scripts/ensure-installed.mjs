// Lets `npm start` and `npm test` work on a fresh clone. Plain JavaScript, as nothing is installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/.package-lock.json')) {
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci'], { stdio: 'inherit' });
}
