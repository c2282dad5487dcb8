import type { Reply } from '@cocos-mcp/contract';
import { earlierDrafts, finishEarlierDraft } from '../disk/earlier-drafts';
import { Staging } from '../disk/staging';
import { anotherWriter, WriterLock } from '../disk/writer-lock';
import type { Pulse } from './pulse';

/** A Worker's use of the lock in its project's folder. */
export class FolderWriter {
  private readonly lock: WriterLock;
  private writing = false;

  constructor(root: string, pulse: Pulse | undefined) {
    this.lock = WriterLock.of(root);
    this.lock.pulse = pulse && ((folder) => pulse.alsoTouch(folder));
  }

  /** From its plan to its read-back, so that no other server's write comes between. */
  async alone(deadline: number, write: () => Promise<Reply>): Promise<Reply> {
    if (!(await this.lock.acquire(deadline))) throw anotherWriter();
    this.writing = true;
    try {
      Staging.finishInterrupted(this.lock);
      return await write();
    } finally {
      this.stop();
    }
  }

  /** Takes the lock from a holder that has ended or stands still, and finishes its work. Never waits or throws. */
  takeOver(): void {
    let earlier: string[];
    try {
      this.lock.sweep();
      earlier = earlierDrafts(this.lock.root);
      if ((earlier.length === 0 && !this.lock.isInUse()) || !this.lock.tryAcquire()) return;
    } catch {
      // The next write names the cause.
      return;
    }
    for (const folder of earlier) finishEarlierDraft(this.lock, folder);
    Staging.finishInterrupted(this.lock);
    this.lock.release();
  }

  stop(): void {
    if (this.writing) this.lock.release();
    this.writing = false;
  }
}
