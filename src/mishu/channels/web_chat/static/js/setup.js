// What the server tells the page: who is there, the limits, and the page's own words.

export const { assistant, person, conversation, limits, startsAfresh, words } = JSON.parse(document.getElementById("setup").textContent);
