import { createHash } from 'node:crypto';
import { actionsOf } from './catalog';
import { CONTRACT_VERSION, PROTOCOL_VERSION, WORKER_PROTOCOL } from './protocol';

let digest: string | undefined;

/** Tells two builds apart when their actions or Worker messages differ, which the version string does not. */
export function contractDigest(): string {
  digest ??= sha256(behaviourText()).slice(0, 12);
  return digest;
}

function behaviourText(): string {
  const behaviours = actionsOf().map(({ name, input, permission, effect, scope }) => [
    name,
    input,
    permission,
    effect,
    scope,
  ]);
  return JSON.stringify([PROTOCOL_VERSION, CONTRACT_VERSION, WORKER_PROTOCOL, behaviours], withoutProse);
}

function withoutProse(key: string, value: unknown): unknown {
  return key === 'description' && typeof value === 'string' ? undefined : value;
}

export function sha256(bytes: Uint8Array | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}
