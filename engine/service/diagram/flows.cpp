#include "service/diagram/flows.h"

#include <map>
#include <set>

#include "base/disjoint_sets.h"
#include "flat/connect/request.h"
#include "service/diagram/media.h"
#include "service/diagram/wiring.h"

namespace orrery::service::diagram {
namespace {

/// A model with more pairs of connectors is shown without its flows.
constexpr std::size_t kMostLinks = 2000;
constexpr int kNestedConnectors = 3;
/// Points that are this near are one.
constexpr double kNear = 0.01;

/// A flow, as how many times it holds what each connector takes from its connection set. None of them is zero.
using Weights = std::map<int, int>;

void add(Weights& sum, const Weights& more, int factor) {
  for (const auto& [node, weight] : more) {
    sum[node] += factor * weight;
    if (sum[node] == 0) sum.erase(node);
  }
}

/// The connection sets of one model, as a graph whose nodes are connectors and whose links are `connect` equations.
class Network {
 public:
  struct Node {
    Passage passage;
    bool outside = false;  ///< It is the model's own, so its flow variable counts what enters the set.
    int set = 0;
    std::vector<int> links = {};
  };
  struct Link {
    const syntax::Clause* clause = nullptr;
    std::array<std::string, 2> ends;  ///< As the diagram names them, where it draws each element.
    int from = 0;
    int to = 0;
  };

  Network(Navigator& navigator, Instance& model, const std::string& prefix)
      : navigator_(navigator), model_(model), prefix_(prefix) {
    flat::Requests requests(navigator.typer());
    requests.collect(model, {});
    for (const flat::Request& request : requests.all()) {
      if (request.clause->kind == syntax::Clause::Kind::Connect) editor::attempt([&] { return connect(request); });
    }
    if (links_.size() > kMostLinks) links_.clear();
    for (int node = 0; node < sets_.size(); ++node) {
      nodes_[node].set = sets_.find(node);
      members_[nodes_[node].set].push_back(node);
    }
  }

  const Node& node(int index) const { return nodes_[index]; }

  std::vector<int> linksOf(const Connection& connection) const {
    std::vector<int> found;
    for (int index = -1; const Link& link : links_) {
      ++index;
      if (link.clause != connection.clause) continue;
      if (!connection.repeated || link.ends == std::array{connection.from, connection.to}) found.push_back(index);
    }
    return found;
  }
  const Node& startOf(int link) const { return nodes_[links_[link].from]; }

  /// A link carries all that the connectors beyond it take. One that closes a loop of links carries nothing.
  Weights flowIn(int link) const {
    Weights beyond;
    if (std::ranges::count(startOf(link).links, link) == 0) return beyond;
    std::vector<std::pair<int, int>> waiting = {{links_[link].to, link}};
    while (!waiting.empty()) {
      const auto [node, arrival] = waiting.back();
      waiting.pop_back();
      beyond[node] = 1;
      for (const int next : nodes_[node].links) {
        if (next != arrival) waiting.emplace_back(links_[next].from + links_[next].to - node, next);
      }
    }
    return beyond;
  }

  /// The same flow in the fewest terms, since all that a set's connectors take adds up to zero.
  Weights simplest(Weights weights) const {
    std::set<int> sets;
    for (const auto& [node, weight] : weights) sets.insert(nodes_[node].set);
    for (const int set : sets) {
      Weights all;
      std::map<int, int> counts;
      for (const int node : members_.at(set)) {
        all[node] = 1;
        ++counts[weights.contains(node) ? weights[node] : 0];
      }
      const auto isRarer = [](const auto& a, const auto& b) { return a.second < b.second; };
      add(weights, all, -std::ranges::max_element(counts, isRarer)->first);
    }
    return weights;
  }

  std::vector<Product> productsOf(const Weights& weights) const {
    std::vector<Product> products;
    for (const auto& [node, weight] : weights) {
      for (Product product : nodes_[node].passage.inflow) {
        product.factor *= nodes_[node].outside ? -weight : weight;
        products.push_back(std::move(product));
      }
    }
    return products;
  }

 private:
  bool connect(const flat::Request& request) {
    const auto left = navigator_.typer().expressions().members(request.clause->left->reference, request.place);
    const auto right = navigator_.typer().expressions().members(request.clause->right->reference, request.place);
    if (!left || !right) return false;
    for (std::size_t i = 0; i < std::min(left->items.size(), right->items.size()); ++i) {
      Instance& from = *left->items[i].instance;
      Instance& to = *right->items[i].instance;
      join(from, to, {request.clause, {nameWithin(model_, from), nameWithin(model_, to)}}, kNestedConnectors);
    }
    return true;
  }

  void join(Instance& from, Instance& to, Link link, int depth) {
    if (links_.size() > kMostLinks) return;
    link.from = nodeOf(from);
    link.to = nodeOf(to);
    if (link.from >= 0 && link.to >= 0) {
      if (sets_.join(link.from, link.to)) {
        for (const int end : {link.from, link.to}) nodes_[end].links.push_back(static_cast<int>(links_.size()));
      }
      links_.push_back(std::move(link));
      return;
    }
    for (Instance* part : depth > 0 ? navigator_.components(from) : std::vector<Instance*>()) {
      Instance* other = navigator_.member(to, part->name);
      if (other == nullptr || !navigator_.isConnector(*part) || navigator_.ancestry(*part)->primitive) continue;
      const instance::Instances ours = navigator_.typer().components().elements(*part);
      const instance::Instances theirs = navigator_.typer().components().elements(*other);
      for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i)
        join(*ours[i], *theirs[i], link, depth - 1);
    }
  }

  /// -1 if nothing flows through it.
  int nodeOf(Instance& connector) {
    const auto [entry, isNew] = indices_.try_emplace(&connector, -1);
    if (!isNew) return entry->second;
    std::optional<Passage> passage = passageOf(navigator_, connector, prefix_ + nameWithin(model_, connector));
    if (!passage) return -1;
    Instance* outermost = &connector;
    while (outermost->parent != nullptr && outermost->parent != &model_) outermost = outermost->parent;
    nodes_.push_back({std::move(*passage), navigator_.isConnector(*outermost)});
    return entry->second = sets_.add();
  }

  Navigator& navigator_;
  Instance& model_;
  const std::string& prefix_;
  std::vector<Node> nodes_;  ///< Their links are those of a spanning forest.
  std::vector<Link> links_;
  std::map<const Instance*, int> indices_;
  DisjointSets sets_;
  std::map<int, std::vector<int>> members_;
};

/// The lines of one connection set. Where they lie on each other the eye sees one wire, so their flows are added.
class Tracks {
 public:
  void lay(const std::vector<Point>& points, Weights flow) {
    for (const Point point : points) cornerAt(point);
    lines_.emplace_back(&points, std::move(flow));
  }

  /// Each piece between two corners once, and joined to the next while the flow stays the same.
  std::vector<std::pair<std::vector<Point>, Weights>> merged(const Network& network) {
    std::vector<std::vector<int>> paths;
    std::map<std::pair<int, int>, Weights> pieces;
    for (const auto& [points, flow] : lines_) {
      const std::vector<int>& path = paths.emplace_back(cornersAlong(*points));
      for (std::size_t i = 1; i < path.size(); ++i) {
        add(pieces[{path[i - 1], path[i]}], flow, 1);
        add(pieces[{path[i], path[i - 1]}], flow, -1);
      }
    }
    std::vector<std::pair<std::vector<Point>, Weights>> result;
    for (const std::vector<int>& path : paths) {
      for (std::size_t i = 1; i < path.size(); ++i) {
        auto piece = pieces.extract({path[i - 1], path[i]});
        if (!piece) continue;
        pieces.erase({path[i], path[i - 1]});
        Weights flow = network.simplest(std::move(piece.mapped()));
        const Point start = corners_[path[i - 1]];
        if (result.empty() || result.back().first.back() != start || result.back().second != flow)
          result.emplace_back(std::vector{start}, std::move(flow));
        result.back().first.push_back(corners_[path[i]]);
      }
    }
    return result;
  }

 private:
  void cornerAt(Point point) {
    if (std::ranges::none_of(corners_, [&](Point corner) { return (corner - point).length() < kNear; }))
      corners_.push_back(point);
  }

  std::vector<int> cornersAlong(const std::vector<Point>& points) const {
    std::vector<int> path;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Point span = points[i] - points[i - 1];
      const double length = span.length();
      if (length < kNear) continue;
      std::map<double, int> met;
      for (int index = -1; const Point corner : corners_) {
        ++index;
        const Point offset = corner - points[i - 1];
        const double along = ((offset.x * span.x) + (offset.y * span.y)) / length;
        const double aside = ((offset.x * span.y) - (offset.y * span.x)) / length;
        if (std::abs(aside) < kNear && along > -kNear && along < length + kNear) met[along] = index;
      }
      for (const auto& [along, index] : met) {
        if (path.empty() || path.back() != index) path.push_back(index);
      }
    }
    return path;
  }

  std::vector<Point> corners_;
  std::vector<std::pair<const std::vector<Point>*, Weights>> lines_;
};

}  // namespace

std::vector<Stretch> stretchesOf(const Diagram& diagram, Navigator& navigator, Instance& model,
                                 const std::string& prefix) {
  const Network network(navigator, model, prefix);
  // By connection set, and whether the line stands for several sets, as between arrays of connectors.
  std::map<std::pair<int, bool>, Tracks> tracks;
  for (const Connection& connection : diagram.connections) {
    const std::vector<int> links = network.linksOf(connection);
    if (links.empty()) continue;
    const Network::Node& first = network.startOf(links[0]);
    Weights flow;
    bool isBundle = false;
    for (const int link : links) {
      if (network.startOf(link).passage.medium == first.passage.medium) add(flow, network.flowIn(link), 1);
      isBundle = isBundle || network.startOf(link).set != first.set;
    }
    tracks[{first.set, isBundle}].lay(connection.points, std::move(flow));
  }
  std::vector<Stretch> stretches;
  for (auto& [key, lines] : tracks) {
    const auto [set, isBundle] = key;
    const Passage& passage = network.node(set).passage;
    for (auto& [points, flow] : lines.merged(network)) {
      stretches.push_back(
          {std::move(points), passage.medium, network.productsOf(flow), isBundle ? std::nullopt : passage.potential});
    }
  }
  return stretches;
}

}  // namespace orrery::service::diagram
