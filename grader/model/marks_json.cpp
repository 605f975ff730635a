#include <nlohmann/json.hpp>

#include "model/json.hpp"

namespace checkers {

void to_json(nlohmann::json& json, const Board::Key& key) {
  json = {{"square", std::string(1, static_cast<char>(key.square))}, {"meaning", key.meaning}};
}

void from_json(const nlohmann::json& json, Board::Key& key) {
  key.square = static_cast<Square>(json.at("square").get<std::string>()[0]);
  json.at("meaning").get_to(key.meaning);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Board, height, width, top, left, rows, legend)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gauge, unit, used, limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrongCase, number, given, expected, found)

void to_json(nlohmann::json& json, const Marks& marks) {
  json = nlohmann::json::object();
  if (marks.board) json["board"] = *marks.board;
  if (marks.gauge) json["gauge"] = *marks.gauge;
  if (marks.wrong_case) json["wrong_case"] = *marks.wrong_case;
}

void from_json(const nlohmann::json& json, Marks& marks) {
  marks = {};
  if (json.contains("board")) marks.board = json["board"].get<Board>();
  if (json.contains("gauge")) marks.gauge = json["gauge"].get<Gauge>();
  if (json.contains("wrong_case")) marks.wrong_case = json["wrong_case"].get<WrongCase>();
}

}  // namespace checkers
