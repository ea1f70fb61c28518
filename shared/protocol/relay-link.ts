/** Where a relay is, and the key that lets a computer start pairings on it. */
export interface RelayLink {
  origin: string;
  accessKey: string;
}

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

export function formatRelayLink({ origin, accessKey }: RelayLink): string {
  return `${origin}/#key=${accessKey}`;
}

/** Reads a link as people paste it: wrapped by a terminal, in quotes, or ending a sentence. Throws the cause. */
export function parseRelayLink(text: string): RelayLink {
  const link = text.replace(/[\s\p{Cf}]/gu, '').match(/https?:\/\/.*/i)?.[0];
  if (!link || !URL.canParse(link)) {
    throw new Error('That is not a relay link. It starts with https:// and is printed by "cufflink deploy".');
  }
  const { protocol, hostname, origin, hash } = new URL(link);
  if (protocol !== 'https:' && !LOOPBACK.test(hostname)) {
    throw new Error('A relay link must start with https://, unless the relay runs on this computer.');
  }
  const accessKey = hash.match(/^#key=([\w-]+)/)?.[1];
  if (!accessKey) throw new Error('The link has no access key. Copy all of it, with the part after "#key=".');
  return { origin, accessKey };
}
