// The page's one AudioContext. iOS lets it sound only once a tap has resumed it, after each page load.

let context = null;

export function audioContext() {
  context ??= new AudioContext();
  return context;
}
