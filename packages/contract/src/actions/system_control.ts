import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, projectId, strictObject, stringEnum } from '../fields';
import { WORKER_MODES, WORKER_STATES } from '../worker-states';
import { example } from './shared';

const manager = { permission: 'read', effect: 'read', scope: 'manager' } as const;

const ProjectListingSchema = Type.Object({
  projectId: Type.String(),
  name: Type.String(),
  path: Type.String(),
  mode: stringEnum([...WORKER_MODES, 'game']),
  state: stringEnum(WORKER_STATES),
  reason: Type.Optional(Type.String({ description: 'Why it is not ready, and what helps.' })),
  creatorVersion: Type.Optional(Type.String()),
  standby: Type.Optional(Type.Integer({ description: 'Other Workers that wait on the same path.' })),
  games: Type.Optional(Type.Integer({ description: 'Running games of the project.' })),
});

export const systemControl = [
  defineAction({
    ...manager,
    name: 'system_control.list_projects',
    summary: 'start here, for projectId',
    details: 'A refused project is listed with the reason.',
    input: strictObject({}),
    output: Type.Object({ projects: Type.Array(ProjectListingSchema) }),
    example: {},
  }),
  defineAction({
    ...manager,
    name: 'system_control.status',
    summary: '',
    details: "The Manager's address, version and contract, with its projects and running games.",
    input: strictObject({}),
    output: dictionary('url, version, contract, pid, port, desiredPort, uptimeSeconds, projects and games.'),
    example: {},
  }),
  defineAction({
    ...manager,
    name: 'system_control.describe',
    summary: 'schema, example and when to ask the person',
    details: 'Given a tool, or no name, it lists the actions with their permission and effect.',
    input: strictObject({ name: Type.Optional(Type.String({ description: 'tool.action, or a tool.' })) }),
    output: dictionary('The declaration of the action.'),
    example: { name: 'scene_edit.apply' },
  }),
  defineAction({
    ...manager,
    name: 'system_control.wait_for_project',
    summary: 'while the person opens it',
    details:
      'Answers once a matching project is ready; with no projectId or path, once any is. The Manager stays up meanwhile.',
    input: strictObject({
      projectId: Type.Optional(projectId),
      path: Type.Optional(Type.String({ description: "The project's folder." })),
      mode: Type.Optional(stringEnum(WORKER_MODES, 'Wait for this kind of Worker only.')),
      timeoutMs: Type.Optional(Type.Integer({ minimum: 0, description: 'Default 30000, at most 50000.' })),
    }),
    output: Type.Object({ project: ProjectListingSchema }),
    example: { ...example, mode: 'creator' },
  }),
] as const;
