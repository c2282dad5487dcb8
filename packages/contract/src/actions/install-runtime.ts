import { defineAction } from '../action';
import { projectId, strictObject, writeFields } from '../fields';
import { WriteResultSchema } from '../manifest';

export const installRuntimeAction = defineAction({
  name: 'project_edit.install_runtime',
  summary: 'needed by game_*',
  details:
    'Adds assets/cocos-mcp/runtime.ts, and connect.ts, which connects previews and debug builds. A later call updates runtime.ts.',
  permission: 'script',
  effect: 'write',
  scope: 'project',
  confirm: 'Ask first: it adds two scripts to the game.',
  input: strictObject({ projectId, ...writeFields }),
  output: WriteResultSchema,
  example: { projectId: '<projectId>' },
});
