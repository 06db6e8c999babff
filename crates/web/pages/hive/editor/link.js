// A level as part of an address: its file, deflated, in the base64 of addresses. The checksum that
// comes with deflating shows when a link has been cut short.

/** Far more than a level of 1,000 hornets takes. */
const LONGEST_CODE = 30_000;

/**
 * @param {BlobPart} bytes
 * @param {CompressionStream | DecompressionStream} filter
 */
function filtered(bytes, filter) {
  return new Response(new Blob([bytes]).stream().pipeThrough(filter));
}

/** @param {string} file a level's */
export async function levelAddress(file) {
  const bytes = await filtered(file, new CompressionStream("deflate")).arrayBuffer();
  const code = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return `#/hive/level/${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} code the last part of a level's address */
export async function levelFile(code) {
  if (code.length > LONGEST_CODE) throw new Error("this link is too long to hold a level");
  try {
    const letters = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    return await filtered(bytes, new DecompressionStream("deflate")).text();
  } catch {
    throw new Error("this level's link is damaged; perhaps only a part of it was copied");
  }
}
