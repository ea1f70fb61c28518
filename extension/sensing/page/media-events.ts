// Both are dispatched on `performance`, an event target that `document.open()` leaves alone.

/** From the page's world: a track was made or stopped. */
export const TRACK_EVENT = 'cufflink-track';
/** To the page's world: announce every track again. A hook that is in place cancels it. */
export const ROLL_CALL_EVENT = 'cufflink-tracks';
