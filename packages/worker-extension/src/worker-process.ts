// The Worker's own process. The Worker runs on a thread for its deeper stack, and this one passes messages on.
import { launchThread, type Relayed } from './main/launch';

function relay(relayed: Relayed, then?: () => void): void {
  process.send?.(relayed, undefined, undefined, () => then?.());
}

process.on('disconnect', () => process.exit());
relay({ started: true });
const { port, ended } = launchThread(JSON.parse(process.argv[2] ?? ''));
port.on('message', (message) => relay({ message }));
process.on('message', (message) => port.postMessage(message));
void ended.then((failure) => relay({ failure }, () => process.exit()));
