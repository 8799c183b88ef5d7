// Made by `npm run build` from the files in `_assets/text`. Do not edit.
import en from "../../sirtommy_widget/_assets/text/en.json";
import ru from "../../sirtommy_widget/_assets/text/ru.json";

export default { en, ru };
