import { streamPath, type StreamMessage } from '@guardianx/contracts';
import { io } from 'socket.io-client';
import { accessToken } from '../../api/session';
import { createStore } from '../../ui/store';

const maxAttempts = 5;
const delayPerAttempt = 2000;

export const streamStatus = createStore<'Connecting' | 'Connected' | 'Disconnected'>('Connecting');

/** When the stream last gave reason to think that there are new events. */
export const eventNews = createStore(0);

let isOpen = false;
let attempts = 0;
let retryTimer: number | undefined;
let tokenInUse: string | undefined;

/** With no token the server refuses the handshake, which counts as a failed attempt. */
const currentToken = () => accessToken().catch(() => undefined);

const socket = io({
  path: streamPath,
  transports: ['websocket'],
  autoConnect: false,
  // socket.io's own retries back off exponentially, and stop when the server refuses a token.
  reconnection: false,
  auth(answer) {
    void currentToken().then((token) => {
      tokenInUse = token;
      answer({ token });
    });
  },
});

function retryLater(): void {
  streamStatus.set('Disconnected');
  clearTimeout(retryTimer);
  if (!isOpen || attempts === maxAttempts) return;
  attempts += 1;
  retryTimer = setTimeout(() => socket.connect(), delayPerAttempt * attempts);
}

/** The server ends a connection when its token expires. With a newer token, that is no outage. */
async function resumeWithNewToken(): Promise<void> {
  const token = await currentToken();
  if (token === undefined || token === tokenInUse) retryLater();
  else socket.connect();
}

socket.on('connect', () => {
  attempts = 0;
  streamStatus.set('Connected');
});
socket.on('connect_error', retryLater);
socket.on('disconnect', (reason) => {
  if (reason === 'io server disconnect') void resumeWithNewToken();
  else if (reason !== 'io client disconnect') retryLater();
});

/** Connects now, with a new round of attempts. Resolves to whether this first one succeeded. */
export function connectStream(): Promise<boolean> {
  clearTimeout(retryTimer);
  attempts = 0;
  if (socket.connected) return Promise.resolve(true);
  socket.connect();
  return new Promise((resolve) => {
    const unsubscribe = streamStatus.subscribe(() => {
      unsubscribe();
      resolve(socket.connected);
    });
  });
}

interface StreamListener {
  onMessage: (message: StreamMessage) => void;
  /** Messages sent while there was no connection are not repeated. */
  onConnect: () => void;
}

/** Opens the page's one connection, and returns the function that closes it. */
export function openStream({ onMessage, onConnect }: StreamListener): () => void {
  const connect = () => void connectStream();
  socket.on('message', onMessage).on('connect', onConnect);
  window.addEventListener('online', connect);
  isOpen = true;
  streamStatus.set('Connecting');
  connect();

  return () => {
    isOpen = false;
    window.removeEventListener('online', connect);
    socket.off('message', onMessage).off('connect', onConnect).disconnect();
    clearTimeout(retryTimer);
  };
}
