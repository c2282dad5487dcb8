import { Refusal } from '@cocos-mcp/contract';
import { type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import type { ClassInfo, PropertyInfo } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import { savedValue } from './format';

const UNIFORM = /^materials?\.(?:(\d+)\.)?(\w+)(?:\.(\d))?$/;

/** What a track drives on a node or component. */
export interface Driven {
  type: PropertyInfo;
  path: Json[];
  proxy: JsonObject | null;
}

/** A clip does not know the material that it will meet, so the first value tells the type. */
function typeOfValue(value: Json | undefined): string {
  if (Array.isArray(value)) return `cc.Vec${Math.min(4, Math.max(2, value.length))}`;
  if (typeof value !== 'string' || Number.isFinite(Number(value))) return 'number';
  return /^(#|[a-z]+$)/i.test(value) ? 'cc.Color' : 'cc.Texture2D';
}

/** For a property such as `materials.0.mainColor`, or `materials.0.tilingOffset.2` for one member. */
export function drivenUniform(
  project: Project,
  info: ClassInfo | undefined,
  track: JsonObject,
  label: string,
): Driven | undefined {
  const [, slot = 0, uniformName, channel] = UNIFORM.exec(String(track.property)) ?? [];
  if (!uniformName) return undefined;
  if (!info || !project.classes.isA(info.id, 'cc.Renderer'))
    throw new Refusal(
      'INVALID_VALUE',
      `${label} drives a material, so it needs a component that draws, such as MeshRenderer or Sprite.`,
    );
  const [key] = listOf(track.keys);
  const passIndex = savedValue(project, track.pass ?? 0, { type: 'integer', min: 0 }, `${label}.pass`);
  return {
    type: { type: typeOfValue(jsonAt(key, 'value') ?? listOf(key)[1]) },
    path: ['materials', Number(slot)],
    proxy: {
      __type__: 'cc.animation.UniformProxyFactory',
      passIndex,
      uniformName,
      ...(channel && { channelIndex: Number(channel) }),
    },
  };
}
