// Finding the files in what was dropped, and sending them. A file travels as [path, file].

import { post, settings } from "./requests.js";

const BATCH_FILES = 100;
const BATCH_BYTES = 20e6;

export const chosenFiles = (input) =>
  [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);

export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : [[item.getAsFile().name, item.getAsFile()]];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  const unreadable = (fail) => () => fail(new Error(settings.unreadable));
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, unreadable(fail)));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    // A folder gives its entries a hundred at a time.
    const entries = await new Promise((done, fail) => reader.readEntries(done, unreadable(fail)));
    if (!entries.length) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

// Sends the files, moves the bar, and returns the token of the upload.
export async function send(files, bar, signal) {
  const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (!files.length) throw new Error(settings.noFiles);
  if (bytes > settings.uploadBytes || files.length > settings.uploadFiles) {
    throw new Error(settings.tooLarge);
  }
  let upload = "";
  bar.max = files.length;
  bar.removeAttribute("value");
  for (const [batch, sent] of batches(files)) {
    batch.append("upload", upload);
    ({ upload } = await post("uploads", batch, signal));
    bar.value = sent;
  }
  return upload;
}

function* batches(files) {
  for (let at = 0; at < files.length; ) {
    const batch = new FormData();
    const end = Math.min(at + BATCH_FILES, files.length);
    for (let bytes = 0; at < end && bytes < BATCH_BYTES; at++) {
      const [path, file] = files[at];
      batch.append("path", path);
      batch.append("file", file, "file");
      bytes += file.size;
    }
    yield [batch, at];
  }
}
