// The site's scripts do not run in this frame, but the bridge does, and with the site's storage.
const frame = document.createElement('iframe');
frame.sandbox.add('allow-same-origin');
frame.src = new URLSearchParams(location.search).get('url') ?? '';
document.body.append(frame);
