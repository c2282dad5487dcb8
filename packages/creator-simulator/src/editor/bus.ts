import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import realNames from '../../data/message-names.json';
import type { Fault, MessageRecord } from '../control-protocol';
import { DELAY } from './clock';

export type Handler = (...args: never[]) => unknown;
export type Handlers = Record<string, Handler>;

const REAL_NAMES: Record<string, string[] | undefined> = realNames.packages;
/** What a write answers when it works, and so also when it is dropped. */
const SUCCESS_REPLIES: Record<string, unknown> = {
  'scene/set-property': true,
  'scene/move-array-element': true,
};

const packages = new Map<string, Handlers>();
const faults: Required<Fault>[] = [];
const held: (() => void)[] = [];

export const broadcasts = new EventEmitter().setMaxListeners(0);
/** Emits `held` when a fault starts to hold a request. */
export const faultEvents = new EventEmitter();
/** Every message that an extension has sent. */
export const messageLog: MessageRecord[] = [];

/** The scene, the asset database and the builder are other processes: only JSON crosses over. */
function acrossProcesses<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

export function serveBuiltIn(name: string, handlers: Handlers): void {
  const invented = Object.keys(handlers).filter((message) => !REAL_NAMES[name]?.includes(message));
  if (invented.length > 0) throw new Error(`Creator 3.8.8 has no ${name} message ${invented.join(', ')}`);
  packages.set(name, { ...packages.get(name), ...handlers });
}

export function serveExtension(name: string, handlers: Handlers): void {
  packages.set(name, handlers);
}

export function broadcast(name: string, ...args: unknown[]): void {
  const copies = args.map(acrossProcesses);
  setImmediate(() => broadcasts.emit(name, ...copies));
}

/** Delivers a message with no record and no fault: the editor's own panels, and the person. */
export async function deliver(target: string, name: string, ...args: unknown[]): Promise<unknown> {
  const handlers = packages.get(target);
  const handler = handlers && Object.hasOwn(handlers, name) ? handlers[name] : undefined;
  if (!handler) {
    const real = REAL_NAMES[target]?.includes(name);
    throw new Error(
      `${real ? 'The simulator does not model' : 'Message does not exist'}: ${target} - ${name}`,
    );
  }
  const sent = args.map(acrossProcesses);
  await sleep(DELAY.message);
  return acrossProcesses(await handler(...(sent as never[])));
}

function springFault({ message, args }: MessageRecord): Fault['kind'] | undefined {
  const fault = faults.find(
    (one) => one.times > 0 && one.message === message && JSON.stringify(args).includes(one.containing),
  );
  if (!fault || fault.skip-- > 0) return undefined;
  fault.times--;
  return fault.kind;
}

function hold(): Promise<void> {
  return new Promise((resolve) => {
    held.push(resolve);
    faultEvents.emit('held');
  });
}

/** Does an extension's call, unless a fault is set for it. */
export async function withFault(record: MessageRecord, work: () => unknown): Promise<unknown> {
  const fault = springFault(record);
  if (fault === 'crash') process.kill(process.pid, 'SIGKILL');
  if (fault === 'reject') throw new Error(`${record.message.replace('/', ' - ')} failed`);
  if (fault === 'drop') return sleep(DELAY.message, SUCCESS_REPLIES[record.message]);
  if (fault === 'hang') await hold();
  const reply = await work();
  if (fault === 'pause') await hold();
  return reply;
}

/** `Editor.Message.request`. */
export function request(target: string, name: string, ...args: unknown[]): Promise<unknown> {
  const record = { message: `${target}/${name}`, args };
  messageLog.push(record);
  return withFault(record, () => deliver(target, name, ...args));
}

export function injectFault(fault: Fault): void {
  faults.push({ containing: '', skip: 0, times: 1, ...fault });
}

export function isHolding(): boolean {
  return held.length > 0;
}

/** Forgets every fault and lets held requests go on: a hung write lands late. */
export function releaseFaults(): void {
  faults.length = 0;
  for (const resume of held.splice(0)) resume();
}
