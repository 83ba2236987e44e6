// What the server wrote into this page: who is looking at which table, the variants, and the words.

/** @type {Page} */
export const page = JSON.parse(document.getElementById("page").textContent);
