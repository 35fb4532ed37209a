/** Starts a browser download of `content`, or of the chunks that it generates, as `fileName`. */
export function downloadFile(fileName: string, content: BlobPart | Generator<string, void>, mediaType: string): void {
  // Wrap each chunk in a blob at once, which moves it out of the JavaScript heap.
  const parts =
    typeof content === 'object' && 'next' in content ? Array.from(content, (chunk) => new Blob([chunk])) : [content];
  const blobUrl = URL.createObjectURL(new Blob(parts, { type: mediaType }));
  Object.assign(document.createElement('a'), { href: blobUrl, download: fileName }).click();
  // Delay the revocation, because the browser reads the blob asynchronously after `click()` returns.
  setTimeout(() => URL.revokeObjectURL(blobUrl), 60_000);
}
