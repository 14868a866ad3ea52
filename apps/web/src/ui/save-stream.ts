/** Takes a download's bytes. It rejects, and keeps none of them, if the stream fails. */
export type Destination = (bytes: ReadableStream<Uint8Array>) => Promise<void>;

/** In Chrome and Edge, over HTTPS or on localhost. */
interface FilePicker {
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
}

/** The browser holds a large blob on disk, and offers it only once it is whole. */
export async function saveAsBlob(bytes: ReadableStream<Uint8Array>, name: string): Promise<void> {
  const href = URL.createObjectURL(await new Response(bytes).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Must be called straight from a click. Rejects with an `AbortError` if the user backs out. */
export async function chooseDestination(name: string): Promise<Destination> {
  const file = await (window as FilePicker).showSaveFilePicker?.({ suggestedName: name });
  if (!file) return (bytes) => saveAsBlob(bytes, name);
  return async (bytes) => bytes.pipeTo(await file.createWritable());
}
