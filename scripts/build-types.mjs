// Writes the declarations of the package in the current folder. Checking the code, which takes three times as long,
// is the job of `npm run typecheck`, and tsup's command line has no way to leave it out.
import { build } from 'tsup';

await build({ outDir: 'types', dts: { only: true, compilerOptions: { noCheck: true } } });
