import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PERMISSIONS } from '@cocos-mcp/contract';
import { defaultId } from '@cocos-mcp/manager/client';
import { Project } from '@cocos-mcp/project-model';
import { LOCAL, SETTINGS_VERSIONS, settingsFile } from '@cocos-mcp/project-model/settings';
import { FileHost, realFolder, runAction } from '@cocos-mcp/worker-core';

const SCENE = 'db://assets/scenes/Main.scene';
const NOT_FOR_GIT = ['library', 'temp', 'local', 'build', 'profiles', 'node_modules'];

interface NewProject {
  path: string;
  projectId: string;
  scene: string;
}

function filesOf(name: string, uuid: string, template: '2d' | '3d'): Record<string, object> {
  const settings = Object.entries(SETTINGS_VERSIONS).flatMap(([name, __version__]) =>
    name.startsWith(LOCAL) ? [] : [[settingsFile(name), { __version__ }]],
  );
  return {
    'package.json': { name, uuid, creator: { version: '3.8.8' } },
    'tsconfig.json': { extends: './temp/tsconfig.cocos.json', compilerOptions: { strict: false } },
    ...Object.fromEntries(settings),
    ...(template === '2d' && { '.creator/default-meta.json': { image: { type: 'sprite-frame' } } }),
  };
}

export async function makeProject(root: string, template: '2d' | '3d'): Promise<NewProject> {
  const uuid = randomUUID();
  const files = filesOf(basename(root), uuid, template);
  const taken = ['assets', ...Object.keys(files)].find((name) => existsSync(join(root, name)));
  if (taken) throw new Error(`${join(root, taken)} exists already. Name a new or empty folder.`);
  mkdirSync(join(root, 'assets'), { recursive: true });
  const write = (name: string, text: string): void => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { flag: 'wx' });
  };
  for (const [name, content] of Object.entries(files)) write(name, `${JSON.stringify(content, null, 2)}\n`);
  if (!existsSync(join(root, '.gitignore')))
    write('.gitignore', NOT_FOR_GIT.map((folder) => `/${folder}/\n`).join(''));

  const path = realFolder(root);
  const project = new Project(path);
  const context = { project, host: new FileHost(project), permissions: new Set(PERMISSIONS), progress() {} };
  const reply = await runAction(context, 'scene_control.create', { document: SCENE, template });
  if (reply.isError) throw new Error(`The project was made without its scene: ${reply.text}`);
  return { path, projectId: defaultId({ uuid, path }), scene: SCENE };
}
