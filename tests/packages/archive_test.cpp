#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "packages.hpp"
#include "packages/folder_check.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"

namespace grader::testing {
namespace {

struct ZipEntry {
  std::string name;
  std::string content;
  bool is_link = false;
};

class Zip : public ::testing::Test {
 protected:
  Zip() { fs::create_directory(into); }

  void pack(const std::vector<ZipEntry>& entries, const char* password = nullptr) const {
    archive* writer = archive_write_new();
    archive_write_set_format_zip(writer);
    if (password != nullptr) {
      archive_write_set_format_option(writer, "zip", "encryption", "zipcrypt");
      archive_write_set_passphrase(writer, password);
    }
    archive_write_open_filename(writer, zip.c_str());
    for (const ZipEntry& given : entries) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, given.name.c_str());
      archive_entry_set_mode(entry, (given.is_link ? AE_IFLNK : AE_IFREG) | 0644);
      if (given.is_link) archive_entry_set_symlink(entry, given.content.c_str());
      if (!given.is_link) archive_entry_set_size(entry, std::ssize(given.content));
      archive_write_header(writer, entry);
      if (!given.is_link) archive_write_data(writer, given.content.data(), given.content.size());
      archive_entry_free(entry);
    }
    archive_write_free(writer);
  }

  std::string refusal() const {
    remove_tree(into);
    fs::create_directory(into);
    return refusal_of([&] { unpack_zip(zip, into, limits); });
  }

  const TempFolder root;
  const fs::path zip = root / "a.zip";
  const fs::path into = root / "into";
  const ArchiveLimits limits{.size = mib, .files = 100};
};

TEST_F(Zip, WhatIsWrittenIsUnpacked) {
  const Files files = {{"a/李雷.txt", std::string(200'000, 'x')}, {"empty", ""}};
  write_zip(write_files(root / "from", files), zip);
  EXPECT_TRUE(is_zip(zip));
  EXPECT_FALSE(unpack_zip(zip, into, limits));
  for (const auto& [name, content] : files) EXPECT_EQ(read_file(into / name), content);
}

TEST_F(Zip, TakesWindowsNamesAndLeavesOutMacExtras) {
  pack({{"class\\M\x81ller.py", "x"}, {"Wei\xe1.c", "z"}, {"__MACOSX/._a", "y"}});
  EXPECT_TRUE(unpack_zip(zip, into, limits));
  EXPECT_THAT(files_under(into), ElementsAre("Weiß.c", "class/Müller.py"));
}

TEST_F(Zip, ReadsNamesInTheEncodingThatIsGiven) {
  pack({{"\x88\xa2\xa0\xad\xae\xa2.c", "x"}});
  unpack_zip(zip, into, limits, "cp866");
  EXPECT_THAT(files_under(into), ElementsAre("Иванов.c"));
}

TEST_F(Zip, RefusesNamesThatLeaveTheFolder) {
  for (const std::string& name : {std::string("../out"), std::string("a/../../out"),
                                  std::string("..\\out"), (root / "out").string()}) {
    pack({{"first", "x"}, {name, "x"}});
    EXPECT_THAT(refusal(), HasSubstr("points outside"));
    EXPECT_THAT(files_under(root.path()), ElementsAre("a.zip"));
  }
}

TEST_F(Zip, KeepsOnlyLinksThatStayInside) {
  write_file(root / "secret", "x");
  pack({{"a/link", "../file", true}, {"file", "x"}});
  unpack_zip(zip, into, limits);
  EXPECT_EQ(read_file(into / "a/link"), "x");

  pack({{"link", "../secret", true}});
  EXPECT_THAT(refusal(), HasSubstr("does not point to a file inside"));
  pack({{"here", ".", true}, {"up", "here/..", true}});
  EXPECT_THAT(refusal(), HasSubstr("does not point to a file inside"));
  pack({{"up", "..", true}, {"up/out", "x"}});
  EXPECT_THAT(refusal(), HasSubstr("clashes"));
  EXPECT_FALSE(fs::exists(root / "out"));
}

TEST_F(Zip, RefusesPastTheLimitsBeforeUnpacking) {
  pack({{"first", "x"}, {"large", std::string(mib, '0')}});
  EXPECT_THAT(refusal(), HasSubstr("more than 1 MiB"));
  EXPECT_TRUE(fs::is_empty(into));
  std::vector<ZipEntry> many(101);
  for (std::size_t i = 0; i < many.size(); ++i) many[i].name = std::to_string(i);
  pack(many);
  EXPECT_THAT(refusal(), HasSubstr("more than 100 files"));
  EXPECT_TRUE(fs::is_empty(into));
}

TEST_F(Zip, CountsALinkAsWhatItPointsTo) {
  pack({{"file", std::string(mib / 2, '0')}, {"one", "file", true}, {"two", "file", true}});
  EXPECT_THAT(refusal(), HasSubstr("more than 1 MiB"));
  pack({{"circle", ".", true}});
  EXPECT_THAT(refusal(), HasSubstr("in a circle"));
}

TEST_F(Zip, NamesDamageEncryptionAndTwins) {
  pack({{"file", "content"}}, "password");
  EXPECT_THAT(refusal(), HasSubstr("encrypted"));
  pack({{"file", "one"}, {"file", "two"}});
  EXPECT_THAT(refusal(), HasSubstr("clashes"));
  std::string bytes = read_file(zip);
  write_file(zip, bytes.substr(0, bytes.size() - 30));
  EXPECT_THAT(refusal(), HasSubstr("cut short"));
}

TEST_F(Zip, AFolderMayHoldNoPipe) {
  ASSERT_EQ(mkfifo((into / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(refusal_of([&] { check_folder(into, limits); }), HasSubstr("neither a file nor"));
}

TEST_F(Zip, UnpacksOnlyTheBytesThatAreWanted) {
  pack({{"a/long", std::string(200'000, 'x')}, {"a/short", "abc"}, {"none", "abc"}});
  EXPECT_EQ(unpacked_size(zip), 200'006);
  std::vector<std::string> told;
  unpack_zip(zip, into, limits, usual_zip_encoding, [&](const fs::path& place, Bytes size) {
    told.push_back(fmt::format("{} {}", place.string(), size));
    return place == "none" ? 0 : 5;
  });
  EXPECT_THAT(told, ::testing::ElementsAre("a 0", "a/long 200000", "a/short 3", "none 3"));
  EXPECT_EQ(read_file(into / "a/long"), "xxxxx");
  EXPECT_EQ(read_file(into / "a/short"), "abc");
  EXPECT_EQ(read_file(into / "none"), "");
}

}  // namespace
}  // namespace grader::testing
