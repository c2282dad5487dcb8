// A project script that lets a test look into the runner's page, which no action of the product does.
import { defineTool } from './cocos-mcp/runtime';

defineTool({
  name: 'evaluate',
  description: 'Runs a script in the page.',
  input: { type: 'object', properties: { script: { type: 'string' } }, required: ['script'] },
  // biome-ignore lint/security/noGlobalEval: the scripts are the test's own
  run: ({ script }) => globalThis.eval(script),
});
