// The page's own few words, in the language that the program speaks or is about to. They are model-translated.

const LANGUAGES = ["en", "fr", "es", "de"];

/** Each row has one text in each of the languages. */
const TEXTS = [
  [
    "What do simple rules about neighbours do to a whole population?",
    "Que font de simples règles de voisinage à toute une population\u00a0?",
    "¿Qué le hacen a toda una población unas reglas sencillas sobre los vecinos?",
    "Was machen einfache Regeln über Nachbarn mit einer ganzen Bevölkerung?",
  ],
  ["Loading", "Chargement", "Cargando", "Lädt"],
  ["Reload", "Recharger", "Recargar", "Neu laden"],
  ["Later", "Plus tard", "Más tarde", "Später"],
  ["Done", "Terminé", "Listo", "Fertig"],
  ["Cancel", "Annuler", "Cancelar", "Abbrechen"],
  ["Tabs", "Onglets", "Pestañas", "Tabs"],
  ["Text", "Texte", "Texto", "Text"],
  [
    "A new version is ready.",
    "Une nouvelle version est prête.",
    "Hay una versión nueva.",
    "Eine neue Version ist da.",
  ],
  [
    "The board and its controls. Escape and then Tab leaves them.",
    "Le plateau et ses commandes. Échap puis Tab pour en sortir.",
    "El tablero y sus controles. Pulsa Escape y luego Tab para salir.",
    "Das Spielfeld und seine Knöpfe. Mit Escape und dann Tab verlässt du sie.",
  ],
  [
    "This page must come from a web server, and not straight from a folder.",
    "Cette page doit venir d’un serveur web, pas directement d’un dossier.",
    "Esta página tiene que venir de un servidor web, no directamente de una carpeta.",
    "Diese Seite muss von einem Webserver kommen, nicht direkt aus einem Ordner.",
  ],
  [
    "This browser is too old for Neighbours. Any from the middle of 2023 on will do.",
    "Ce navigateur est trop ancien pour Neighbours. Il en faut un de mi-2023 ou plus récent.",
    "Este navegador es demasiado antiguo para Neighbours. Sirve cualquiera desde mediados de 2023.",
    "Dieser Browser ist zu alt für Neighbours. Jeder ab Mitte 2023 geht.",
  ],
  [
    "Neighbours needs WebGL2, which this browser lacks or has switched off.",
    "Neighbours a besoin de WebGL2, absent ou désactivé dans ce navigateur.",
    "Neighbours necesita WebGL2, que este navegador no tiene o ha desactivado.",
    "Neighbours braucht WebGL2. Das fehlt in diesem Browser oder ist ausgeschaltet.",
  ],
  [
    "Turn on hardware acceleration in its settings, or try another browser.",
    "Active l’accélération matérielle dans ses réglages, ou essaie un autre navigateur.",
    "Activa la aceleración por hardware en sus ajustes, o prueba otro navegador.",
    "Schalte in seinen Einstellungen die Hardwarebeschleunigung ein, oder nimm einen anderen Browser.",
  ],
  [
    "Neighbours could not be loaded. Check the connection.",
    "Impossible de charger Neighbours. Vérifie la connexion.",
    "No se ha podido cargar Neighbours. Comprueba la conexión.",
    "Neighbours konnte nicht geladen werden. Prüfe die Verbindung.",
  ],
  [
    "Neighbours had to stop.",
    "Neighbours a dû s’arrêter.",
    "Neighbours ha tenido que parar.",
    "Neighbours musste anhalten.",
  ],
  [
    "The browser took the graphics away, as it may when they restart or memory is short.",
    "Le navigateur a coupé l’affichage, ce qui arrive s’il redémarre ou si la mémoire manque.",
    "El navegador ha retirado los gráficos, algo que pasa si se reinician o falta memoria.",
    "Der Browser hat die Grafik beendet. Das passiert, wenn sie neu startet oder Speicher fehlt.",
  ],
  [
    "This world is too large for the tab. The desktop program takes larger ones.",
    "Ce monde est trop grand pour l’onglet. Le programme à installer en accepte de plus grands.",
    "Este mundo es demasiado grande para la pestaña. El programa de escritorio admite otros mayores.",
    "Diese Welt ist zu groß für den Tab. Das Desktop-Programm schafft größere.",
  ],
  [
    "Your drawings and your last world are kept, if this browser allows storage.",
    "Tes dessins et ton dernier monde sont gardés, si ce navigateur le permet.",
    "Tus dibujos y tu último mundo están guardados, si este navegador lo permite.",
    "Deine Bilder und deine letzte Welt bleiben erhalten, wenn dieser Browser das erlaubt.",
  ],
];

const root = document.documentElement;

/**
 * Puts a text, or each of several that are joined, in the page's language.
 * @param {string} english
 */
export function translated(english) {
  const column = LANGUAGES.indexOf(root.lang);
  const sentences = TEXTS.filter(([text]) => text.endsWith("."));
  return sentences.reduce((text, row) => text.replace(row[0], row[column]), english);
}

/** @param {string} language */
export function speak(language) {
  const [from, to] = [root.lang, language].map((code) => LANGUAGES.indexOf(code));
  if (to < 0 || to === from) return;
  root.lang = language;
  const changed = (/** @type {string | null} */ text) => TEXTS.find((row) => row[from] === text)?.[to] ?? text;
  for (const found of document.querySelectorAll("[data-words]")) {
    const label = found.getAttribute("aria-label");
    if (label) found.setAttribute("aria-label", changed(label) ?? label);
    else found.textContent = changed(found.textContent);
  }
}

/** The language in the preferences, which are stored as src/platform/web/storage.rs describes. */
async function chosenLanguage() {
  const packed = localStorage.getItem("neighbours/preferences.json")?.split(" ")[1] ?? "";
  const zipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const preferences = await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return String(preferences.language);
}

/** Until the program starts and says which, the page makes the same choice as it will. */
export async function guessLanguage() {
  const linked = [location.search, location.hash].map((part) => new URLSearchParams(part.slice(1)).get("language"));
  const wanted = [...linked, await chosenLanguage().catch(() => null), ...navigator.languages];
  const codes = wanted.map((locale) => locale?.trim().toLowerCase().split(/[-_.]/)[0] ?? "");
  speak(codes.find((code) => LANGUAGES.includes(code)) ?? "en");
}
