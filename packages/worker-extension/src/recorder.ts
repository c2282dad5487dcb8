// A thread that does nothing but record a file's versions, so that it is seldom kept waiting.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { connect } from './bridge';
import { startRecording, stopRecording } from './file-versions';

connect(parentPort as MessagePort, { startRecording, stopRecording });
