"""Serbian language data, as commented plain text that a linguist can edit."""
