import type { Engagement } from '../../../shared/sensing/engagement.ts';
import { ROLL_CALL_EVENT, TRACK_EVENT } from './media-events.ts';

/** Muted and looping videos are decoration, and one in a hidden tab is only listened to. */
function isWatched({ paused, ended, muted, volume, loop, videoWidth }: HTMLVideoElement): boolean {
  return !paused && !ended && !muted && volume > 0 && !loop && videoWidth > 0;
}

/** Only the browser sets these settings. Tracks from a canvas, Web Audio or a peer have neither. */
function sourceOf(track: MediaStreamTrack): 'screen' | 'device' | null {
  const { displaySurface, groupId } = track.getSettings();
  if (displaySurface) return 'screen';
  return groupId ? 'device' : null;
}

/** Returns the function that reads this frame's calls, screen sharing and video. */
export function watchEngagement(onTrack: () => void, signal: AbortSignal): () => Engagement {
  // Held weakly: a camera that the page lets go of must still switch itself off.
  const tracks = new Map<WeakRef<MediaStreamTrack>, 'screen' | 'device'>();

  function adopt(event: Event): void {
    if (!(event instanceof MediaStreamTrackEvent)) return;
    const { track } = event;
    const source = track.readyState === 'live' && sourceOf(track);
    if (source && ![...tracks.keys()].some((each) => each.deref() === track)) {
      tracks.set(new WeakRef(track), source);
      // For "Stop sharing". A listener keeps a track alive, so cameras and microphones get none.
      if (source === 'screen') track.addEventListener('ended', onTrack, { signal });
    }
    // Later, so that the page's own call is not held up and a swap of tracks is not seen half done.
    queueMicrotask(onTrack);
  }

  performance.addEventListener(TRACK_EVENT, adopt, { signal });
  performance.dispatchEvent(new Event(ROLL_CALL_EVENT));

  return () => {
    for (const each of tracks.keys()) if (each.deref()?.readyState !== 'live') tracks.delete(each);
    const sources = [...tracks.values()];
    return {
      call: sources.includes('device'),
      sharing: sources.includes('screen'),
      video: !document.hidden && [...document.getElementsByTagName('video')].some(isWatched),
    };
  };
}
