import { saveGlobals } from '../../common/save-globals.ts';
import { ROLL_CALL_EVENT, TRACK_EVENT } from './media-events.ts';

type Method = (...args: unknown[]) => unknown;

/**
 * Runs in the page's world and hands each media track to the sensor. It makes no claim about a track:
 * the sensor inspects the track itself, so a page gains nothing by imitating this.
 */
export function hookMedia(): void {
  const { performance: bus, isSecureContext, Event } = globalThis;
  if (!isSecureContext || !bus.dispatchEvent(new Event(ROLL_CALL_EVENT, { cancelable: true }))) return;
  const { MediaDevices, MediaStream, MediaStreamTrack, MediaStreamTrackEvent: TrackEvent } = globalThis;
  const saved = saveGlobals('Promise', 'Proxy', 'Reflect', 'WeakRef');
  const { apply } = saved.Reflect;
  const { then } = saved.Promise.prototype;
  let known: WeakRef<MediaStreamTrack>[] = [];

  const announce = (track?: MediaStreamTrack): unknown =>
    track && bus.dispatchEvent(new TrackEvent(TRACK_EVENT, { track }));

  function notice(media: unknown): unknown {
    try {
      for (const track of media instanceof MediaStream ? media.getTracks() : [media as MediaStreamTrack]) {
        known = [...known, new saved.WeakRef(track)].filter((each) => each.deref()?.readyState === 'live');
        announce(track);
      }
    } catch {
      // The page has replaced a built-in. Its own call must still succeed.
    }
    return media;
  }

  // A proxy keeps the method's name, length and lack of a prototype, and assigning keeps its descriptor.
  function wrap(owner: object, name: string, after: (result: unknown, self: unknown) => unknown): void {
    const methods = owner as Record<string, Method>;
    const native = methods[name];
    if (!native) return;
    methods[name] = new saved.Proxy(native, {
      apply: (_, self, args) => after(apply(native, self, args), self),
    });
  }

  // Returning the derived promise leaves an unhandled refusal unhandled, as it is natively.
  const noticeLater = (request: unknown): unknown => apply(then, request, [notice]);
  wrap(MediaDevices.prototype, 'getUserMedia', noticeLater);
  wrap(MediaDevices.prototype, 'getDisplayMedia', noticeLater);
  wrap(MediaStream.prototype, 'clone', notice);
  wrap(MediaStreamTrack.prototype, 'clone', notice);
  // A track that the page stops fires no event.
  wrap(MediaStreamTrack.prototype, 'stop', (_, track) => void notice(track));

  bus.addEventListener(ROLL_CALL_EVENT, (event) => {
    event.preventDefault();
    for (const each of known) announce(each.deref());
  });
}
