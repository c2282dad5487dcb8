import { once } from 'node:events';
import type {
  Conditions,
  ControlReply,
  ControlRequest,
  DialogRecord,
  MessageRecord,
  PageRecord,
} from './control-protocol';
import type { Creator } from './creator';
import { deliver, faultEvents, injectFault, isHolding, messageLog, releaseFaults } from './editor/bus';
import { settled } from './editor/clock';
import { conditions } from './editor/conditions';
import { raisedDialogs } from './editor/dialogs';
import { reloadExtensions } from './editor/extensions';
import { log } from './editor/logger';
import { openedPages } from './editor/preview';
import { Person } from './person';
import { heldFileWrites } from './services/asset-write-messages';

/** What a test can ask of the editor, apart from acting as the person. */
export class Control {
  /** Sends an editor message that is neither counted nor hit by a fault. */
  request = deliver;
  fault = injectFault;
  release = releaseFaults;
  /** Waits for imports, compiles, frames and scene loads to end. */
  settled = settled;
  log = log;

  constructor(private readonly started: Promise<void>) {}

  ready(): Promise<void> {
    return this.started;
  }

  /** Waits until a `hang` or `pause` fault holds a request. */
  async held(): Promise<void> {
    if (!isHolding()) await once(faultEvents, 'held');
  }

  /** The messages that extensions have sent. */
  messages(): MessageRecord[] {
    return messageLog;
  }

  resetMessages(): void {
    messageLog.length = 0;
  }

  dialogs(): DialogRecord[] {
    return raisedDialogs;
  }

  pages(): PageRecord[] {
    return openedPages;
  }

  /** Urls that the asset database wrote over or deleted while the editor held them. */
  heldFileWrites(): string[] {
    return heldFileWrites;
  }

  configure(changes: Partial<Conditions>): void {
    Object.assign(conditions, changes);
  }

  reloadExtension(options: { unload?: boolean } = {}): Promise<void> {
    return reloadExtensions(options.unload ?? true);
  }
}

/** Answers the process that started this one with an IPC channel, and quits when that process goes. */
export function serveControl(creator: Creator, started: Promise<void>): void {
  const send = process.send?.bind(process);
  if (!send) return;
  const targets: Record<string, object> = { editor: new Control(started), person: new Person(creator.stage) };
  process.on('disconnect', () => void creator.quit());
  process.on('message', async ({ id, command, args }: ControlRequest) => {
    const [name = '', method = ''] = command.split('.');
    const target = targets[name] ?? {};
    const reply: ControlReply = { id };
    try {
      reply.result = await Reflect.apply(Reflect.get(target, method), target, args);
    } catch (error) {
      reply.error = (error as Error).message;
    }
    if (process.connected) send(reply);
  });
}
