import { Type } from '@sinclair/typebox';
import { WriteResultSchema } from '../manifest';

export const readDocument = { permission: 'read', effect: 'read', scope: 'document' } as const;
export const readProject = { ...readDocument, scope: 'project' } as const;
export const writeDocument = {
  permission: 'scene',
  effect: 'write',
  scope: 'document',
  output: WriteResultSchema,
} as const;

export const asset = Type.String({ description: 'A db:// url or uuid.' });
export const under = Type.Optional(
  Type.String({ description: 'A folder or one file, by db:// url. Default all of assets.' }),
);

export const example = { projectId: '<projectId>' };
export const menu = 'db://assets/scenes/Menu.scene';
export const inLevel = { ...example, document: 'db://assets/scenes/Level.scene' };
export const target = { ...example, asset: 'db://assets/textures/gem.png' };
